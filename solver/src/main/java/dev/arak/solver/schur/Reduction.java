package dev.arak.solver.schur;

import dev.arak.InaccurateSolutionException;
import dev.arak.Transpose;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.access.DenseStorage;
import dev.arak.matrix.internal.Limits;
import dev.arak.solver.driver.Instance;
import dev.arak.solver.engine.Refusals;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.refine.Operator;
import dev.arak.solver.vectors.Column;
import dev.arak.solver.vectors.Vector;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** A Schur complement with the factor of its interior, and the two halves of a solve through it. Thread-safe. */
public final class Reduction implements AutoCloseable {
    /** S cannot be refined, so it keeps the errors of a factor whose entries may have grown. */
    private static final double LEAST_TOLERANCE = 1e-11;

    private final SparseMatrix whole;
    private final Border border;
    private final Instance interior;
    private final DenseMatrix matrix;
    private final double backwardError;

    Reduction(SparseMatrix whole, Border border, Instance interior, PartialFactorization partial, double tolerance) {
        this.whole = whole;
        this.border = border;
        this.interior = interior;
        try {
            matrix = partial.complement();
            backwardError = probe();
        } catch (IllegalArgumentException notFinite) {
            throw Refusals.overflow("the Schur complement");
        }
        if (!(backwardError <= Math.max(tolerance, LEAST_TOLERANCE))) {
            throw new InaccurateSolutionException(
                    "the Schur complement has a backward error of " + (float) backwardError
                            + "; a larger pivot threshold may help",
                    backwardError);
        }
    }

    /** For any v, x = (−A₁₁⁻¹·A₁₂·v, v) satisfies A·x = (0, S·v). */
    private double probe() {
        double[] v = new double[border.size()];
        Arrays.setAll(v, k -> Math.cos(1.0 + (double) k * k));
        DenseMatrix kept = DenseMatrix.of(v.length, 1, v);
        DenseMatrix zero = DenseMatrix.of(whole.rows(), 1, new double[whole.rows()]);
        DenseMatrix side = interiorSide(zero, kept);
        DenseMatrix solved = interior.whileOpen(factor -> factor.solver.solveUnchecked(side, Transpose.NONE));
        Vector x = vector(plusKept(solved, kept));
        Vector image = vector(zero);
        for (int j = 0; j < v.length; j++) {
            for (int i = 0; i < v.length; i++) {
                image.re[border.unknowns[i]] += matrix.real(i, j) * v[j];
                if (whole.isComplex()) {
                    image.im[border.unknowns[i]] += matrix.imaginary(i, j) * v[j];
                }
            }
        }
        Operator operator = new Operator(whole, false);
        double[] terms = new double[whole.rows()];
        Vector residual = operator.residual(image, x);
        double error = residual.normInf() == 0 ? 0 : residual.normInf() / operator.norm() / x.normInf();
        // The interior's factor has had a test of its own. Each row of S is held against its own terms, in which an
        // unrefined unknown of the interior is only as good as the largest in that factor's scaling.
        double[] units = interior.whileOpen(factor -> factor.numeric.scaling().columns());
        double size = vector(solved).normInf(units, true);
        Vector reach = vector(zero);
        Arrays.setAll(reach.re, i -> border.has(i) ? x.abs(i) : size * units[i]);
        operator.residual(image, reach, terms);
        for (int row : border.unknowns) {
            error = Math.max(error, residual.abs(row) == 0 ? 0 : residual.abs(row) / (terms[row] + image.abs(row)));
        }
        return error;
    }

    private Vector vector(DenseMatrix column) {
        return Column.of(DenseStorage.of(column), 0, 1, 1).get(0).read(whole.isComplex(), Loops.SEQUENTIAL);
    }

    public DenseMatrix matrix() {
        return matrix;
    }

    public double backwardError() {
        return backwardError;
    }

    /** B₂ − A₂₁·A₁₁⁻¹·B₁ */
    public DenseMatrix reduce(DenseMatrix b) {
        requireRows(b, whole.rows(), "the right-hand side");
        DenseMatrix eliminated = whole.multiply(solveInterior(rows(b, whole.rows(), this::ifInterior)));
        return rows(sum(b, -1, eliminated), border.size(), k -> border.unknowns[k]);
    }

    /** (A₁₁⁻¹·(B₁ − A₁₂·X₂), X₂) */
    public DenseMatrix expand(DenseMatrix b, DenseMatrix keptSolution) {
        requireRows(b, whole.rows(), "the right-hand side");
        requireRows(keptSolution, border.size(), "the solution on the kept unknowns");
        if (keptSolution.columns() != b.columns()) {
            throw new IllegalArgumentException(
                    "there are " + b.columns() + " right-hand sides and " + keptSolution.columns() + " solutions");
        }
        return plusKept(solveInterior(interiorSide(b, keptSolution)), keptSolution);
    }

    private DenseMatrix solveInterior(DenseMatrix b) {
        return interior.improving(factor -> factor.solver.solve(b, Transpose.NONE))
                .x();
    }

    /** (B₁ − A₁₂·X₂, 0) */
    private DenseMatrix interiorSide(DenseMatrix b, DenseMatrix kept) {
        DenseMatrix coupled = whole.multiply(rows(kept, whole.rows(), border::place));
        return rows(sum(b, -1, coupled), whole.rows(), this::ifInterior);
    }

    private DenseMatrix plusKept(DenseMatrix x, DenseMatrix kept) {
        return sum(x, 1, rows(kept, whole.rows(), border::place));
    }

    private int ifInterior(int unknown) {
        return border.has(unknown) ? -1 : unknown;
    }

    /** A matrix whose row i is the given row of m, or zero for -1. */
    private static DenseMatrix rows(DenseMatrix m, int rows, IntUnaryOperator source) {
        return dense(
                rows,
                m.columns(),
                m.isComplex(),
                (i, j, plane) -> source.applyAsInt(i) < 0 ? 0 : part(m, source.applyAsInt(i), j, plane));
    }

    private static DenseMatrix sum(DenseMatrix m, int sign, DenseMatrix other) {
        return dense(
                m.rows(),
                m.columns(),
                m.isComplex() || other.isComplex(),
                (i, j, plane) -> part(m, i, j, plane) + sign * part(other, i, j, plane));
    }

    private interface Entries {
        double at(int row, int column, int plane);
    }

    private static double part(DenseMatrix m, int row, int column, int plane) {
        return plane == 0 ? m.real(row, column) : m.imaginary(row, column);
    }

    private static DenseMatrix dense(int rows, int columns, boolean complex, Entries entries) {
        Heap.admit(2L * rows * columns * Double.BYTES * (complex ? 2 : 1), "the solve");
        double[][] planes = new double[complex ? 2 : 1][Limits.denseLength(rows, columns)];
        for (int plane = 0; plane < planes.length; plane++) {
            for (int at = 0; at < planes[plane].length; at++) {
                planes[plane][at] = entries.at(at % rows, at / rows, plane);
            }
        }
        return complex ? DenseMatrix.of(rows, columns, planes[0], planes[1]) : DenseMatrix.of(rows, columns, planes[0]);
    }

    private static void requireRows(DenseMatrix m, int rows, String name) {
        if (m.rows() != rows) {
            throw new IllegalArgumentException(name + " has " + m.rows() + " rows, and needs " + rows);
        }
    }

    /** Hands the memory of A₁₁'s factor back to the analysis. */
    @Override
    public void close() {
        interior.close();
    }
}
