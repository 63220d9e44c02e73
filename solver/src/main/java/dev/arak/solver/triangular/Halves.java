package dev.arak.solver.triangular;

import dev.arak.Transpose;
import dev.arak.kernels.FactorPart;
import dev.arak.kernels.Form;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.access.DenseStorage;
import dev.arak.scheduler.IntList;
import dev.arak.solver.driver.CheckedFactor;
import dev.arak.solver.engine.Cluster;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.TriangularForm;
import dev.arak.solver.vectors.Column;
import dev.arak.solver.vectors.Results;
import java.util.Arrays;

/** G in A = G·Gᴴ. With the scaling S, and L and D in the caller's numbering, it is S⁻¹·L·√D. Thread-safe. */
public final class Halves {
    private final TriangularForm triangles;
    private final SparseMatrix a;
    private final boolean exact;
    private final double[] scales;
    private final double[] roots;
    private final double[] inverseRoots;

    public static boolean existFor(Problem problem) {
        return problem.form() == Form.POTRF;
    }

    /** An approximate factor stands for a preconditioner, which may well be that of a singular matrix. */
    public static Halves of(CheckedFactor factor) {
        Halves halves = factor.derived(Halves.class, Halves::new);
        if (factor.isExact()) {
            factor.requireNonsingular();
        }
        return halves;
    }

    private Halves(NumericFactor factor) {
        Problem problem = factor.problem();
        if (!existFor(problem)) {
            throw new IllegalStateException(
                    "only a Cholesky factor of a positive definite matrix has halves, and this one is by "
                            + problem.method());
        }
        triangles = factor.triangles().orElseThrow(() -> Cluster.refusal("a solve with one half of the factor"));
        a = problem.matrix();
        exact = problem.isExact();
        scales = factor.scaling().rows();
        IntList order = new IntList();
        triangles.visit(FactorPart.PIVOTS, (equation, unknown, re, im) -> order.add(unknown));
        double[] found = new double[scales.length];
        triangles.visit(FactorPart.DIAGONAL, (pivot, same, re, im) -> found[order.get(pivot)] = Math.sqrt(re));
        roots = found;
        inverseRoots = Arrays.stream(roots).map(root -> 1 / root).toArray();
    }

    /** G⁻¹·B, or that for a transpose of G. */
    public DenseMatrix solve(DenseMatrix b, Transpose transpose) {
        return solve(b, transpose != Transpose.NONE, sign(transpose));
    }

    /** Gᵀ is the adjoint of conj(G), which the sign −1 stands for. */
    private static int sign(Transpose transpose) {
        return transpose == Transpose.PLAIN ? -1 : 1;
    }

    private DenseMatrix solve(DenseMatrix b, boolean adjoint, int sign) {
        if (b.rows() != a.rows()) {
            throw new IllegalArgumentException("the vectors have " + b.rows() + " rows, and the matrix " + a.rows());
        }
        boolean complex = a.isComplex() || b.isComplex();
        DenseStorage x = Results.room(b.rows(), b.columns(), complex);
        triangles.sweep(
                !adjoint,
                Column.of(DenseStorage.of(b), 0, b.columns(), sign),
                Column.of(x, 0, b.columns(), sign),
                adjoint ? inverseRoots : scales,
                adjoint ? scales : roots);
        return Results.sealed(x);
    }

    /** G·X = A·G⁻ᴴ·X, and Gᴴ·X = G⁻¹·A·X. */
    public DenseMatrix multiply(DenseMatrix x, Transpose transpose) {
        int sign = sign(transpose);
        if (!exact) {
            throw new IllegalStateException("an approximate factor's halves can be solved with, but not multiplied by");
        }
        SparseMatrix matrix = sign < 0 && a.isComplex()
                ? a.withValues(
                        a.realValues(),
                        Arrays.stream(a.imaginaryValues()).map(im -> -im).toArray())
                : a;
        return transpose != Transpose.NONE
                ? solve(matrix.multiply(x), false, sign)
                : matrix.multiply(solve(x, true, sign));
    }
}
