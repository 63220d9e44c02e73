package dev.arak.solver.refine;

import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.matrix.access.SparseStorage;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.machine.Operation;
import dev.arak.solver.vectors.Vector;
import java.util.Arrays;
import java.util.Objects;

/**
 * Computes b − A·x, one at a time, and on the way |A|·|x| and if asked the norms of A's rows. The sums are compensated,
 * so that a long row has no more rounding error than a short one. Each row is summed from left to right however the rows
 * are shared among threads, and a column that lies outside a thread's rows costs it a glance, so no transposed copy of
 * A is needed.
 */
final class Residual {
    private static final double[] NONE = {};
    private static final Vector EMPTY = Vector.zeros(0, false, Loops.SEQUENTIAL);

    /** |A|·|x|. A complex product counts with the sum of its parts' moduli. */
    final double[] sizes;

    private final int[] starts;
    private final int[] rows;
    private final double[] real;
    private final double[] imaginary;

    /** Whether a stored entry (i, j) acts in row i, and whether its mirror image acts in row j. */
    private final boolean direct;

    private final boolean mirrored;
    private final int mirrorSign;

    /** What rounding has taken from each row's sum. */
    private final double[] lost;

    private final Runnable loop;
    private Vector x = EMPTY;
    private Vector r = EMPTY;

    /** The row sums of |A|, and those with weighted columns; empty unless they are asked for. */
    private double[] norms = NONE;

    private double[] weightedNorms = NONE;
    private double[] weights = NONE;

    Residual(SparseMatrix a, boolean transposed, Loops loops, double[] sizes) {
        SparseStorage storage = SparseStorage.of(a);
        starts = storage.columnStarts();
        rows = storage.rowIndices();
        real = storage.real();
        imaginary = Objects.requireNonNullElse(storage.imaginary(), NONE);
        direct = !transposed;
        mirrored = transposed || a.symmetry() != Symmetry.GENERAL;
        mirrorSign = a.symmetry() == Symmetry.HERMITIAN ? -1 : 1;
        this.sizes = sizes;
        lost = new double[sizes.length];
        loop = loops.prepare(Operation.PRODUCT, a.storedEntries(), lost.length, (from, to) -> {
            Arrays.fill(sizes, from, to, 0);
            subtract(from, to, r.re, x.re, x.im, -1, norms.length > 0);
            if (r.isComplex()) {
                subtract(from, to, r.im, x.im, x.re, 1, false);
            }
        });
    }

    void compute(Vector b, Vector solution, Vector into) {
        x = solution;
        r = into.assign(b);
        loop.run();
    }

    /** The same, which also fills in the norms. */
    void compute(Vector b, Vector solution, Vector into, double[] rowNorms, double[] columnWeights, double[] weighted) {
        Arrays.fill(rowNorms, 0);
        Arrays.fill(weighted, 0);
        norms = rowNorms;
        weights = columnWeights;
        weightedNorms = weighted;
        compute(b, solution, into);
        norms = NONE;
    }

    /** sum -= Re(A)·first + sign·Im(A)·second, on a range of rows. */
    private void subtract(int from, int to, double[] sum, double[] first, double[] second, int sign, boolean measures) {
        for (int column = direct ? 0 : from; column < (mirrored ? to : sum.length); column++) {
            int start = starts[column];
            int end = starts[column + 1];
            if (direct && start < end && rows[start] < to && rows[end - 1] >= from) {
                int low = rows[start] >= from ? start : firstFrom(from, start, end);
                int high = rows[end - 1] < to ? end : firstFrom(to, low, end);
                subtractColumn(
                        low,
                        high,
                        sum,
                        first[column],
                        imaginary.length > 0 ? sign * second[column] : 0,
                        measures ? weights[column] : 0);
            }
            if (mirrored && column >= from) {
                // A diagonal entry of a triangle has no mirror image.
                subtractRow(
                        column,
                        (direct && start < end && rows[start] == column) ? start + 1 : start,
                        sum,
                        first,
                        second,
                        mirrorSign * sign,
                        measures);
            }
        }
        for (int row = from; row < to; row++) {
            sum[row] += lost[row];
            lost[row] = 0;
        }
    }

    private int firstFrom(int row, int start, int end) {
        int found = Arrays.binarySearch(rows, start, end, row);
        return found < 0 ? ~found : found;
    }

    /** @param weight of the column, or zero if no norms are wanted */
    private void subtractColumn(
            int from, int to, double[] sum, double timesReal, double timesImaginary, double weight) {
        for (int entry = from; entry < to; entry++) {
            int row = rows[entry];
            double term = imaginary.length > 0
                    ? real[entry] * timesReal + imaginary[entry] * timesImaginary
                    : real[entry] * timesReal;
            double before = sum[row];
            double next = before - term;
            sum[row] = next;
            lost[row] += roundingError(before, term, next);
            sizes[row] += Math.abs(term);
            if (weight > 0) {
                double abs = abs(entry);
                norms[row] += abs;
                weightedNorms[row] += abs * weight;
            }
        }
    }

    private void subtractRow(
            int column, int from, double[] sum, double[] first, double[] second, int sign, boolean measures) {
        double total = sum[column];
        double size = 0;
        double error = 0;
        double norm = 0;
        double weighted = 0;
        for (int entry = from, end = starts[column + 1]; entry < end; entry++) {
            int row = rows[entry];
            double term = imaginary.length > 0
                    ? real[entry] * first[row] + sign * imaginary[entry] * second[row]
                    : real[entry] * first[row];
            double next = total - term;
            error += roundingError(total, term, next);
            total = next;
            size += Math.abs(term);
            if (measures) {
                double abs = abs(entry);
                norm += abs;
                weighted += abs * weights[row];
            }
        }
        sum[column] = total;
        lost[column] += error;
        sizes[column] += size;
        if (measures) {
            norms[column] += norm;
            weightedNorms[column] += weighted;
        }
    }

    private double abs(int entry) {
        return imaginary.length > 0 ? Vector.modulus(real[entry], imaginary[entry]) : Math.abs(real[entry]);
    }

    /** Exactly what the rounded difference lacks (Knuth's two-sum). */
    private static double roundingError(double minuend, double subtrahend, double difference) {
        double taken = minuend - difference;
        return (minuend - (difference + taken)) + (taken - subtrahend);
    }
}
