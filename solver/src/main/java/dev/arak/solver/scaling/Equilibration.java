package dev.arak.solver.scaling;

import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.solver.symbolic.Patterns;
import java.util.Arrays;

/**
 * Ruiz's iteration, until each row and column has its largest entry near 1. Scales are powers of two, so it works on
 * exponents alone, which neither overflow nor make the processor guess which is the larger. Thread-safe.
 */
final class Equilibration {
    private static final int MOST_SWEEPS = 40;

    /** The largest entry of a row or column is near enough to 1 within 2^±this. */
    private static final int SLACK = 2;

    /** The exponent of a zero, which stays below half of this however it is scaled. */
    private static final short ZERO = -16384;

    private static final int SUBNORMAL_SHIFT = 64;

    private final int[] starts;
    private final int[] rows;
    private final boolean symmetric;
    private final short[] exponents;

    Equilibration(SparseMatrix a) {
        starts = Patterns.columnStarts(a);
        rows = Patterns.rowIndices(a);
        symmetric = a.symmetry() != Symmetry.GENERAL;
        exponents = new short[rows.length];
        for (int entry = 0; entry < exponents.length; entry++) {
            double magnitude = Scaling.magnitude(a, entry);
            exponents[entry] = magnitude == 0
                    ? ZERO
                    : (short)
                            (magnitude < Double.MIN_NORMAL
                                    ? Math.getExponent(Math.scalb(magnitude, SUBNORMAL_SHIFT)) - SUBNORMAL_SHIFT
                                    : Math.getExponent(magnitude));
        }
    }

    /** Returns the start itself if that needs no change. */
    Scaling from(Scaling start) {
        int[] ofRows = exponentsOf(start.rows());
        int[] ofColumns = symmetric ? ofRows : exponentsOf(start.columns());
        int[] inRows = new int[ofRows.length];
        int[] inColumns = symmetric ? inRows : new int[ofRows.length];
        int sweep = 0;
        for (; sweep < MOST_SWEEPS; sweep++) {
            Arrays.fill(inRows, ZERO);
            Arrays.fill(inColumns, ZERO);
            for (int column = 0; column < ofColumns.length; column++) {
                int largest = measure(column, ofRows, ofColumns[column], inRows);
                inColumns[column] = Math.max(inColumns[column], largest);
            }
            if (isBalanced(inRows) && isBalanced(inColumns)) {
                break;
            }
            correct(ofRows, inRows);
            if (!symmetric) {
                correct(ofColumns, inColumns);
            }
        }
        if (sweep == 0) {
            return start;
        }
        double[] rowScales = powers(ofRows);
        return new Scaling(rowScales, symmetric ? rowScales : powers(ofColumns));
    }

    /** Raises the largest exponents in the rows, and returns that of the column. */
    private int measure(int column, int[] ofRows, int ofColumn, int[] inRows) {
        int largest = ZERO;
        for (int entry = starts[column], end = starts[column + 1]; entry < end; entry++) {
            int row = rows[entry];
            int scaled = exponents[entry] + ofRows[row] + ofColumn;
            inRows[row] = Math.max(inRows[row], scaled);
            largest = Math.max(largest, scaled);
        }
        return largest;
    }

    private static boolean isBalanced(int[] largest) {
        for (int exponent : largest) {
            if (exponent > ZERO / 2 && Math.abs(exponent) > SLACK) {
                return false;
            }
        }
        return true;
    }

    /** Divides each scale by about the square root of its largest entry. */
    private static void correct(int[] scales, int[] largest) {
        for (int i = 0; i < scales.length; i++) {
            scales[i] = Scaling.bounded(scales[i] - (largest[i] > ZERO / 2 ? largest[i] / 2 : 0));
        }
    }

    private static int[] exponentsOf(double[] scales) {
        int[] exponents = new int[scales.length];
        for (int i = 0; i < scales.length; i++) {
            exponents[i] = Math.getExponent(scales[i]);
        }
        return exponents;
    }

    private static double[] powers(int[] exponents) {
        double[] scales = new double[exponents.length];
        for (int i = 0; i < scales.length; i++) {
            scales[i] = Scaling.power(exponents[i]);
        }
        return scales;
    }
}
