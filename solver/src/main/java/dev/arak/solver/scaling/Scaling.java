package dev.arak.solver.scaling;

import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.ordering.matching.WeightedMatching;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The diagonal matrices of R·A·C. All their entries are powers of two, so scaling rounds nothing. For a matrix stored
 * as one triangle the two are the same array.
 */
@SuppressWarnings("ArrayRecordComponent")
public record Scaling(double[] rows, double[] columns) {
    /** Scales stay within 2^±this, which leaves room for the right-hand sides that they multiply. */
    private static final int WIDEST_EXPONENT = 900;

    /** Scales that differ by at most 2^this can cost a factor no more than three digits. */
    private static final int HARMLESS_SPREAD = 10;

    private static final int WILD_SPREAD = 26;

    public static Scaling none(SparseMatrix a) {
        double[] ones = new double[a.rows()];
        Arrays.fill(ones, 1);
        return new Scaling(ones, ones);
    }

    /**
     * Writes both sides.
     *
     * @param symmetric whether the two are the same array, which is then written once */
    public void write(boolean symmetric, Encoder out) {
        out.putArray(rows);
        if (!symmetric) {
            out.putArray(columns);
        }
    }

    public static Scaling read(int order, boolean symmetric, Decoder in) {
        double[] rows = readScales(order, in);
        return new Scaling(rows, symmetric ? rows : readScales(order, in));
    }

    private static double[] readScales(int order, Decoder in) {
        double[] scales = in.getDoubleArray(order);
        for (double scale : scales) {
            Decoder.require(scale == corrected(scale, 0), "a scale is no power of two");
        }
        return scales;
    }

    /** Whether the scales of one side differ enough to spoil a factor that is stable for the scaled matrix. */
    public boolean isWide() {
        return spread(rows, null) > HARMLESS_SPREAD || spread(columns, null) > HARMLESS_SPREAD;
    }

    /** Whether they differ by more than half the digits, as they do with penalties. */
    public boolean isWild() {
        return spread(rows, null) > WILD_SPREAD || spread(columns, null) > WILD_SPREAD;
    }

    /** Whether the two share their arrays. */
    public boolean isSame(@Nullable Scaling other) {
        return other != null && rows == other.rows && columns == other.columns;
    }

    /** Whether a factor could tell the two apart. */
    public boolean differsFrom(Scaling other) {
        return spread(rows, other.rows) > HARMLESS_SPREAD || spread(columns, other.columns) > HARMLESS_SPREAD;
    }

    /** The range of the exponents, less those of a base if there is one. */
    private static int spread(double[] scales, double @Nullable [] base) {
        int least = Integer.MAX_VALUE;
        int most = Integer.MIN_VALUE;
        for (int i = 0; i < scales.length; i++) {
            int exponent = Math.getExponent(scales[i]) - (base == null ? 0 : Math.getExponent(base[i]));
            least = Math.min(least, exponent);
            most = Math.max(most, exponent);
        }
        return scales.length == 0 ? 0 : most - least;
    }

    /** The nearest scales to those that are given by their binary logarithms. */
    static double[] powers(double[] logarithms) {
        double[] scales = new double[logarithms.length];
        for (int i = 0; i < scales.length; i++) {
            scales[i] = power((int) Math.rint(logarithms[i]));
        }
        return scales;
    }

    static double power(int exponent) {
        return Double.longBitsToDouble((long) (bounded(exponent) + Double.MAX_EXPONENT) << 52);
    }

    static int bounded(int exponent) {
        return Math.max(-WIDEST_EXPONENT, Math.min(WIDEST_EXPONENT, exponent));
    }

    /** Brings the matched entries within a factor of two of 1, and no other above that; symmetric by the geometric mean (Duff and Pralet). */
    static Scaling ofMatching(SparseMatrix a, WeightedMatching matching) {
        double[] logRows = matching.logRowScale();
        double[] logColumns = matching.logColumnScale();
        boolean symmetric = a.symmetry() != Symmetry.GENERAL;
        double[] rows = new double[a.rows()];
        double[] columns = symmetric ? rows : new double[a.rows()];
        // A constant may move from the rows to the columns; this one centres both on the same range.
        double shift = (midrange(logRows) - midrange(logColumns)) / 2;
        for (int i = 0; i < rows.length; i++) {
            double row = (symmetric ? (logRows[i] + logColumns[i]) / 2 : logRows[i] - shift) / Math.log(2);
            double column = symmetric ? row : (logColumns[i] + shift) / Math.log(2);
            if (Math.abs(row) > WIDEST_EXPONENT || Math.abs(column) > WIDEST_EXPONENT) {
                return none(a).equilibrated(a);
            }
            rows[i] = power((int) Math.rint(row));
            columns[i] = power((int) Math.rint(column));
        }
        return new Scaling(rows, columns);
    }

    private static double midrange(double[] values) {
        double least = values.length == 0 ? 0 : values[0];
        double most = least;
        for (double value : values) {
            least = value < least ? value : least;
            most = value > most ? value : most;
        }
        return (least + most) / 2;
    }

    /** Ruiz's iteration from this scaling, until each row and column has its largest entry near 1. It may be this. */
    public Scaling equilibrated(SparseMatrix a) {
        return new Equilibration(a).from(this);
    }

    /** The magnitude of a stored entry of R·A·C. */
    double scaled(SparseMatrix a, int entry, int column) {
        return magnitude(a, entry) * rows[a.rowIndex(entry)] * columns[column];
    }

    /** Within √2 of the modulus, and safe from overflow. */
    public static double magnitude(SparseMatrix a, int entry) {
        double re = Math.abs(a.real(entry));
        return a.isComplex() ? Math.max(re, Math.abs(a.imaginary(entry))) : re;
    }

    /** About scale / √largest. */
    static double corrected(double scale, double largest) {
        return power(Math.getExponent(scale) - (largest == 0 ? 0 : Math.getExponent(largest) / 2));
    }
}
