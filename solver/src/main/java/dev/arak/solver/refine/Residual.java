package dev.arak.solver.refine;

import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.matrix.access.SparseStorage;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.machine.Operation;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.vectors.Vector;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Computes b − A·x, one at a time, and on the way |A|·|x| and if asked the norms of A's rows, in one pass over A. The sums are
 * compensated, so that a long row has no more rounding error than a short one. Each row is summed from left to right
 * however the rows are shared among threads, and a column that lies outside a thread's rows costs it a glance, so no
 * transposed copy of A is needed.
 */
final class Residual {
    private static final double[] NONE = {};
    private static final Vector EMPTY = Vector.zeros(0, false, Loops.SEQUENTIAL);

    /** A row's sum, what rounding has taken from it, and its terms' moduli lie together, since entries reach rows at random. */
    private static final int TALLY = 3;

    private static final int LOST = 1;
    private static final int SIZE = 2;

    private final int order;
    private final int[] starts;
    private final int[] rows;
    private final double[] real;
    private final double[] imaginary;

    /** Whether a stored entry (i, j) acts in row i, and whether its mirror image acts in row j. */
    private final boolean direct;

    private final boolean mirrored;
    private final int mirrorSign;
    private final double[] tallies;
    private final Runnable loop;
    private final @Nullable LowRankChange change;
    private Vector b = EMPTY;
    private Vector x = EMPTY;
    private Vector r = EMPTY;
    private RowNorms norms = RowNorms.NONE;

    Residual(SparseMatrix a, boolean transposed, @Nullable LowRankChange change, Loops loops) {
        this.change = change;
        SparseStorage storage = SparseStorage.of(a);
        order = a.rows();
        starts = storage.columnStarts();
        rows = storage.rowIndices();
        real = storage.real();
        imaginary = Objects.requireNonNullElse(storage.imaginary(), NONE);
        direct = !transposed;
        mirrored = transposed || a.symmetry() != Symmetry.GENERAL;
        mirrorSign = a.symmetry() == Symmetry.HERMITIAN ? -1 : 1;
        Heap.admitArray((long) TALLY * Double.BYTES * order, "the residual");
        tallies = new double[Math.multiplyExact(TALLY, order)];
        loop = loops.prepare(Operation.PRODUCT, a.storedEntries(), order, (from, to) -> {
            begin(from, to, b.re, false);
            subtract(from, to, x.re, x.im, -1, norms);
            end(from, to, r.re);
            if (r.isComplex()) {
                begin(from, to, b.im, true);
                subtract(from, to, x.im, x.re, 1, RowNorms.NONE);
                end(from, to, r.im);
            }
        });
    }

    /** Also adds to the given norms. */
    void compute(Vector side, Vector solution, Vector into, RowNorms summed) {
        b = side;
        x = solution;
        r = into;
        norms = summed;
        loop.run();
        if (change != null) {
            change.amend(side, solution, into, this, summed);
        }
    }

    /** A row of the latest |A|·|x|. A complex product counts with the sum of its parts' moduli. */
    double size(int row) {
        return tallies[TALLY * row + SIZE];
    }

    void setSize(int row, double size) {
        tallies[TALLY * row + SIZE] = size;
    }

    private void begin(int from, int to, double[] side, boolean keepSizes) {
        for (int row = from; row < to; row++) {
            tallies[TALLY * row] = side[row];
            tallies[TALLY * row + LOST] = 0;
            tallies[TALLY * row + SIZE] = keepSizes ? size(row) : 0;
        }
    }

    private void end(int from, int to, double[] into) {
        for (int row = from; row < to; row++) {
            into[row] = tallies[TALLY * row] + tallies[TALLY * row + LOST];
        }
    }

    /** Subtracts Re(A)·first + sign·Im(A)·second from a range of rows. */
    private void subtract(int from, int to, double[] first, double[] second, int sign, RowNorms summed) {
        for (int column = direct ? 0 : from; column < (mirrored ? to : order); column++) {
            if (mirrored && column >= from) {
                subtractBothWays(column, direct ? to : 0, first, second, sign, summed);
            } else {
                subtractColumn(
                        column, from, to, first[column], imaginary.length > 0 ? sign * second[column] : 0, summed);
            }
        }
    }

    private void subtractColumn(
            int column, int from, int to, double timesReal, double timesImaginary, RowNorms summed) {
        int entry = starts[column];
        int end = starts[column + 1];
        if (entry == end || rows[entry] >= to || rows[end - 1] < from) {
            return;
        }
        if (rows[entry] < from) {
            int found = Arrays.binarySearch(rows, entry, end, from);
            entry = found < 0 ? ~found : found;
        }
        for (; entry < end && rows[entry] < to; entry++) {
            take(rows[entry], term(entry, timesReal, timesImaginary));
            if (summed.isWanted()) {
                summed.add(rows[entry], abs(entry), column);
            }
        }
    }

    /** The mirror image of a column acts in its own row, and the column itself in the rows before {@code to}. */
    private void subtractBothWays(int column, int to, double[] first, double[] second, int sign, RowNorms summed) {
        boolean complex = imaginary.length > 0;
        double timesReal = first[column];
        double timesImaginary = complex ? sign * second[column] : 0;
        int entry = starts[column];
        int end = starts[column + 1];
        // A diagonal entry of a triangle has no mirror image.
        if (direct && entry < end && rows[entry] == column) {
            take(column, term(entry, timesReal, timesImaginary));
            if (summed.isWanted()) {
                summed.add(column, abs(entry), column);
            }
            entry++;
        }
        double sum = tallies[TALLY * column];
        double lost = 0;
        double size = 0;
        double norm = 0;
        double weighted = 0;
        for (; entry < end; entry++) {
            int row = rows[entry];
            double term = term(entry, first[row], complex ? mirrorSign * sign * second[row] : 0);
            double next = sum - term;
            lost += roundingError(sum, term, next);
            sum = next;
            size += Math.abs(term);
            if (row < to) {
                take(row, term(entry, timesReal, timesImaginary));
            }
            if (summed.isWanted()) {
                double abs = abs(entry);
                norm += abs;
                weighted += abs * summed.weights[row];
                if (row < to) {
                    summed.add(row, abs, column);
                }
            }
        }
        tallies[TALLY * column] = sum;
        tallies[TALLY * column + LOST] += lost;
        tallies[TALLY * column + SIZE] += size;
        if (summed.isWanted()) {
            summed.addSums(column, norm, weighted);
        }
    }

    private double term(int entry, double timesReal, double timesImaginary) {
        return imaginary.length > 0
                ? real[entry] * timesReal + imaginary[entry] * timesImaginary
                : real[entry] * timesReal;
    }

    private void take(int row, double term) {
        int at = TALLY * row;
        double before = tallies[at];
        double next = before - term;
        tallies[at] = next;
        tallies[at + LOST] += roundingError(before, term, next);
        tallies[at + SIZE] += Math.abs(term);
    }

    private double abs(int entry) {
        return imaginary.length > 0 ? Vector.modulus(real[entry], imaginary[entry]) : Math.abs(real[entry]);
    }

    /**
     * What the rounded difference lacks (Dekker). It is exact unless the term is the larger, and then it is off by no
     * more than the term's own rounding.
     */
    private static double roundingError(double sum, double term, double difference) {
        return (sum - difference) - term;
    }
}
