package dev.arak.solver.sparse;

import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.access.SparseStorage;
import dev.arak.solver.column.AscendingQueue;
import dev.arak.solver.column.Planes;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.triangular.Frontier;
import dev.arak.solver.vectors.Vector;

/** Solves for one sparse column at a time, refines and checks, and touches only what that reaches. */
final class SparseRefinement {
    private static final int MOST_STEPS = 5;

    /** A row's residual, what rounding has taken from that, in two planes each, and its terms' moduli. */
    private static final int TALLY = 5;

    private static final int LOST = 2;
    private static final int SIZE = 4;

    final boolean complex;
    private final SparseSystem system;
    private final SparseStorage a;
    private final double tolerance;
    private final Frontier frontier;

    /** The solution, and where it has entries. */
    private final Planes x;

    private final Support unknowns;
    private final AscendingQueue sorter;
    private final double[] tallies;
    private final Support equations;

    /** The last solution's largest |rᵢ| / (|A|·|x| + |b|)ᵢ, a bound on its normwise error, and ‖C⁻¹·x‖ / ‖R·b‖. */
    private double error;

    private double normwiseError;
    double growth;

    /** A set of indices, in the order in which they came. */
    private static final class Support {
        final int[] indices;
        int size;
        private final boolean[] holds;

        Support(int bound) {
            indices = new int[bound];
            holds = new boolean[bound];
        }

        /** Returns whether it is new. */
        boolean add(int index) {
            boolean isNew = !holds[index];
            if (isNew) {
                holds[index] = true;
                indices[size++] = index;
            }
            return isNew;
        }

        void clear() {
            while (size > 0) {
                holds[indices[--size]] = false;
            }
        }
    }

    SparseRefinement(SparseSystem system, boolean complex, double tolerance) {
        this.system = system;
        this.complex = complex;
        this.tolerance = tolerance;
        a = SparseStorage.of(system.whole());
        Heap.admit((TALLY + 4L) * Double.BYTES * a.rows(), "a sparse solve");
        frontier = new Frontier(system.triangle(), !system.transposed(), complex);
        x = new Planes(a.rows(), complex);
        unknowns = new Support(a.rows());
        sorter = new AscendingQueue(a.rows());
        tallies = new double[Math.multiplyExact(TALLY, a.rows())];
        equations = new Support(a.rows());
    }

    /**
     * Returns false if the solution is not sparse, or if a few steps do not bring every row within the tolerance.
     *
     * @param sign -1 to solve for the conjugate of the column
     */
    boolean solve(SparseMatrix b, int column, int sign) {
        unknowns.clear();
        double side = load(b, column, sign);
        double before = Double.POSITIVE_INFINITY;
        for (int step = 0; step <= MOST_STEPS && correct(); step++) {
            load(b, column, sign);
            double size = subtractProduct();
            growth = size == 0 ? 0 : size / side;
            judge();
            boolean gains = error < before / 2;
            if (error <= tolerance && (normwiseError <= tolerance / 8 || !gains || step == MOST_STEPS)) {
                return true;
            }
            if (!gains) {
                break;
            }
            before = error;
        }
        return false;
    }

    /** Starts a residual with the right-hand side, and returns the scaled norm of that. */
    private double load(SparseMatrix b, int column, int sign) {
        equations.clear();
        double largest = 0;
        for (int entry = b.columnStart(column), end = b.columnStart(column + 1); entry < end; entry++) {
            int at = open(b.rowIndex(entry));
            tallies[at] = b.real(entry);
            tallies[at + 1] = sign * b.imaginary(entry);
            tallies[at + SIZE] = modulus(tallies[at], tallies[at + 1]);
            double scaled = tallies[at + SIZE] * system.equationScales()[b.rowIndex(entry)];
            largest = scaled > largest ? scaled : largest;
        }
        return largest;
    }

    private int open(int row) {
        int at = TALLY * row;
        if (equations.add(row)) {
            tallies[at] = tallies[at + 1] = tallies[at + LOST] = tallies[at + LOST + 1] = tallies[at + SIZE] = 0;
        }
        return at;
    }

    /** Adds the solution for the residual to x, unless that reaches too far. */
    private boolean correct() {
        for (int k = 0; k < equations.size; k++) {
            int row = equations.indices[k];
            double scale = system.equationScales()[row];
            frontier.add(system.entrance()[row], scale * residual(row, 0), scale * residual(row, 1));
        }
        for (; !frontier.isEmpty(); frontier.step()) {
            int vertex = frontier.next();
            int unknown = system.exits()[vertex];
            if (unknown == SparseSystem.LARGE || unknowns.size > a.rows() / Pieces.SLOWER) {
                frontier.clear();
                return false;
            }
            if (unknown != SparseSystem.INNER) {
                if (unknowns.add(unknown)) {
                    x.set(unknown, 0, 0);
                }
                double scale = system.unknownScales()[unknown];
                x.add(unknown, scale * frontier.re(vertex), scale * frontier.im(vertex));
            }
        }
        return true;
    }

    /** Subtracts A·x from the tallies, and returns the scaled norm of x. */
    private double subtractProduct() {
        double[] imaginary = a.imaginary();
        double largest = 0;
        for (int k = 0; k < unknowns.size; k++) {
            int column = unknowns.indices[k];
            double re = x.re[column];
            double im = x.im(column);
            if (!(x.abs(column) <= largest * system.unknownScales()[column])) {
                largest = Math.max(largest, x.abs(column) / system.unknownScales()[column]);
            }
            for (int entry = a.columnStarts()[column], end = a.columnStarts()[column + 1]; entry < end; entry++) {
                int at = open(a.rowIndices()[entry]);
                double times = imaginary == null ? 0 : imaginary[entry];
                take(at, at + SIZE, a.real()[entry] * re - times * im);
                if (complex) {
                    take(at + 1, at + SIZE, a.real()[entry] * im + times * re);
                }
            }
        }
        return largest;
    }

    private void take(int sum, int size, double term) {
        double next = tallies[sum] - term;
        tallies[sum + LOST] += (tallies[sum] - next) - term;
        tallies[sum] = next;
        tallies[size] += Math.abs(term);
    }

    /** No row is excused, and one whose terms overflow fails. */
    private void judge() {
        double worst = 0;
        double largestMiss = 0;
        double largestTerms = Double.MIN_NORMAL;
        for (int k = 0; k < equations.size; k++) {
            int row = equations.indices[k];
            double miss = modulus(residual(row, 0), residual(row, 1));
            double terms = tallies[TALLY * row + SIZE];
            if (!(miss <= worst * terms && terms <= Double.MAX_VALUE)) {
                worst = Math.max(worst, terms <= Double.MAX_VALUE ? miss / terms : Double.NaN);
            }
            largestMiss = miss > largestMiss ? miss : largestMiss;
            largestTerms = terms > largestTerms ? terms : largestTerms;
        }
        error = worst;
        normwiseError = largestMiss / largestTerms;
    }

    private double residual(int row, int plane) {
        return tallies[TALLY * row + plane] + tallies[TALLY * row + LOST + plane];
    }

    private double modulus(double re, double im) {
        return complex ? Vector.modulus(re, im) : Math.abs(re);
    }

    /** Appends the last solution, or its conjugate. */
    void writeTo(SparseColumns columns, int sign) {
        for (int k = 0; k < unknowns.size; k++) {
            sorter.add(unknowns.indices[k]);
        }
        columns.reserve(unknowns.size);
        for (int row = sorter.poll(); row != AscendingQueue.NONE; row = sorter.poll()) {
            columns.add(row, x.re[row], sign * x.im(row));
        }
    }
}
