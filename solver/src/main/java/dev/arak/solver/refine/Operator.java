package dev.arak.solver.refine;

import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.machine.Operation;
import dev.arak.solver.vectors.Vector;
import java.util.Arrays;

/** Products with a square matrix or its transpose. The matrix is general, symmetric or Hermitian. */
public final class Operator {
    private static final Vector EMPTY = Vector.zeros(0, false, Loops.SEQUENTIAL);

    private final SparseMatrix a;

    /** Whether a stored entry (i, j) acts in row i, and whether its mirror image acts in row j. */
    private final boolean direct;

    private final boolean mirrored;

    /** Only a general matrix can be transposed. */
    public Operator(SparseMatrix a, boolean transposed) {
        this.a = a;
        direct = !transposed;
        mirrored = transposed || a.symmetry() != Symmetry.GENERAL;
    }

    /** b - A·x. The sums are compensated, so that a long row has no more rounding error than a short one. */
    public Vector residual(Vector b, Vector x) {
        return residual(b, x, new double[b.re.length]);
    }

    /** The same, which also leaves |A|·|x| in {@code sizes}. A complex product counts with the sum of its parts' moduli. */
    public Vector residual(Vector b, Vector x, double[] sizes) {
        Vector r = b.zeros();
        new Sums(b.loops, sizes).residual(b, x, r);
        return r;
    }

    /** The scratch space of one residual at a time. */
    final class Sums {
        /** For each row the sum of its terms' moduli, and what rounding has taken from its sum. */
        final double[] sizes;

        private final double[] lost;
        private final Runnable loop;
        private Vector x = EMPTY;
        private Vector r = EMPTY;

        Sums(Loops loops, double[] sizes) {
            this.sizes = sizes;
            lost = new double[sizes.length];
            loop = loops.prepare(Operation.PRODUCT, a.storedEntries(), lost.length, (from, to) -> {
                subtract(from, to, this, r.re, x.re, x.im, -1);
                if (r.isComplex()) {
                    subtract(from, to, this, r.im, x.im, x.re, 1);
                }
            });
        }

        void residual(Vector b, Vector solution, Vector into) {
            x = solution;
            r = into.assign(b);
            Arrays.fill(sizes, 0);
            loop.run();
        }
    }

    Vector times(Vector x) {
        return residual(x.zeros(), x).scale(-1);
    }

    /**
     * sum -= Re(A)·first + sign·Im(A)·second, on a range of rows. Each row is summed from left to right whatever the
     * range. A column that lies outside it costs a glance, so threads need no transposed copy of A.
     */
    private void subtract(int from, int to, Sums sums, double[] sum, double[] first, double[] second, int sign) {
        double[] lost = sums.lost;
        for (int column = 0; direct && column < (mirrored ? to : sum.length); column++) {
            subtractColumn(column, from, to, sums, sum, first[column], a.isComplex() ? sign * second[column] : 0);
        }
        for (int row = from; row < to; row++) {
            if (mirrored) {
                subtractRow(row, sums, sum, first, second, a.symmetry() == Symmetry.HERMITIAN ? -sign : sign);
            }
            sum[row] += lost[row];
            lost[row] = 0;
        }
    }

    private void subtractColumn(
            int column, int from, int to, Sums sums, double[] sum, double timesReal, double timesImaginary) {
        double[] lost = sums.lost;
        double[] sizes = sums.sizes;
        int start = a.columnStart(column);
        for (int entry = a.columnStart(column + 1) - 1; entry >= start && a.rowIndex(entry) >= from; entry--) {
            int row = a.rowIndex(entry);
            if (row < to) {
                double term = a.real(entry) * timesReal + a.imaginary(entry) * timesImaginary;
                double next = sum[row] - term;
                lost[row] += roundingError(sum[row], term, next);
                sum[row] = next;
                sizes[row] += Math.abs(term);
            } else if (a.rowIndex(start) >= to) {
                return;
            }
        }
    }

    private void subtractRow(int column, Sums sums, double[] sum, double[] first, double[] second, int sign) {
        double total = sum[column];
        double size = 0;
        double error = 0;
        for (int entry = firstMirrored(column), end = a.columnStart(column + 1); entry < end; entry++) {
            int row = a.rowIndex(entry);
            double term = a.real(entry) * first[row];
            if (a.isComplex()) {
                term += sign * a.imaginary(entry) * second[row];
            }
            double next = total - term;
            error += roundingError(total, term, next);
            total = next;
            size += Math.abs(term);
        }
        sum[column] = total;
        sums.lost[column] += error;
        sums.sizes[column] += size;
    }

    /** A diagonal entry of a triangle has no mirror image. */
    private int firstMirrored(int column) {
        int entry = a.columnStart(column);
        return direct && entry < a.columnStart(column + 1) && a.rowIndex(entry) == column ? entry + 1 : entry;
    }

    /** Exactly what the rounded difference lacks (Knuth's two-sum). */
    private static double roundingError(double minuend, double subtrahend, double difference) {
        double taken = minuend - difference;
        return (minuend - (difference + taken)) + (taken - subtrahend);
    }

    /** ‖A‖∞ */
    public double norm() {
        double[] sums = new double[a.rows()];
        rowNorms(sums, new double[sums.length], new double[sums.length]);
        return Vector.real(sums, Loops.SEQUENTIAL).normInf();
    }

    /** The row sums of |A|, and those of |A| with weighted columns. */
    void rowNorms(double[] sums, double[] weights, double[] weighted) {
        Arrays.fill(sums, 0);
        Arrays.fill(weighted, 0);
        for (int column = 0; column < sums.length; column++) {
            int firstMirrored = mirrored ? firstMirrored(column) : Integer.MAX_VALUE;
            double own = 0;
            double ownWeighted = 0;
            for (int entry = a.columnStart(column), end = a.columnStart(column + 1); entry < end; entry++) {
                int row = a.rowIndex(entry);
                double abs =
                        a.isComplex() ? Vector.modulus(a.real(entry), a.imaginary(entry)) : Math.abs(a.real(entry));
                if (direct) {
                    sums[row] += abs;
                    weighted[row] += abs * weights[column];
                }
                if (entry >= firstMirrored) {
                    own += abs;
                    ownWeighted += abs * weights[row];
                }
            }
            sums[column] += own;
            weighted[column] += ownWeighted;
        }
    }
}
