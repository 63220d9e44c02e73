package dev.arak.solver.eigen;

import dev.arak.Method;
import dev.arak.Options;
import dev.arak.Precision;
import dev.arak.kernels.band.Basis;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Refusals;
import dev.arak.solver.engine.Settings;
import java.util.function.DoubleConsumer;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The two Hermitian matrices of K·x = λ·M·x, and the scale of its eigenvalues. Immutable. */
public final class Pencil {
    /** An eigenvalue that is so many times any row's ratio of K to M counts as infinite. */
    private static final double INFINITE_RATIO = 1e10;

    final SparseMatrix k;
    final SparseMatrix m;

    /** Those of the factorizations, and the caller's listener. */
    final Settings settings;

    final DoubleConsumer progress;

    /** The real numbers in an entry of a vector, and in a vector. */
    final int parts;

    final int rows;
    final RealForm stiffness;
    final RealForm mass;

    /** The median of the rows' ratios of K to M, which penalties do not sway. */
    final double typical;

    final double infinite;

    /**
     * @param second null for the identity
     * @throws IllegalArgumentException if the matrices or the options do not suit
     */
    public Pencil(SparseMatrix first, @Nullable SparseMatrix second, Options options) {
        requireExactInertia(options);
        k = hermitian(first, "K");
        m = second == null ? diagonal(first.rows(), row -> 1) : hermitian(second, "M");
        if (k.rows() != m.rows()) {
            throw new IllegalArgumentException("K has " + k.rows() + " rows, and M has " + m.rows());
        }
        progress = options.progress();
        settings = Settings.of(options.toBuilder()
                .method(Method.LDLT)
                .allowIllConditioned(true)
                .ignoreZeros(false)
                .shortLived(false)
                .progress(share -> {})
                .build());
        parts = k.isComplex() || m.isComplex() ? 2 : 1;
        if ((long) parts * k.rows() > Integer.MAX_VALUE / (2 * Basis.WIDTH)) {
            throw new IllegalArgumentException("an eigenproblem has at most "
                    + Integer.MAX_VALUE / (2 * Basis.WIDTH) / parts + " unknowns, not " + k.rows());
        }
        rows = parts * k.rows();
        stiffness = new RealForm(k, parts, settings.workers());
        mass = new RealForm(m, parts, settings.workers());
        double[] ratios = IntStream.range(0, k.rows())
                .mapToDouble(row -> stiffness.rowNorms[row] / mass.rowNorms[row])
                .filter(ratio -> ratio > 0 && Double.isFinite(ratio))
                .sorted()
                .toArray();
        double ofNorms = stiffness.norm > 0 && mass.norm > 0 ? stiffness.norm / mass.norm : 1;
        typical = ratios.length == 0 ? ofNorms : ratios[(ratios.length - 1) / 2];
        infinite = INFINITE_RATIO * Math.max(ofNorms, ratios.length == 0 ? 0 : ratios[ratios.length - 1]);
    }

    private static void requireExactInertia(Options options) {
        boolean isOtherMethod = options.method() == Method.LU || options.method() == Method.CHOLESKY;
        String option = options.precision() != Precision.DOUBLE
                ? "a factor in single precision"
                : Refusals.perturbation(options).orElse(isOtherMethod ? "the method " + options.method() : null);
        if (option != null) {
            throw new IllegalArgumentException(
                    "eigenvalues are counted by an exact LDLT factor, which rules out " + option);
        }
    }

    private static SparseMatrix hermitian(SparseMatrix a, String name) {
        if (a.rows() != a.columns()) {
            throw new IllegalArgumentException(name + " must be square, and is " + a.rows() + " by " + a.columns());
        }
        SparseMatrix lower = Problem.hermitianIfReal(a.compacted());
        if (lower.symmetry() != (lower.isComplex() ? Symmetry.HERMITIAN : Symmetry.SYMMETRIC)) {
            throw new IllegalArgumentException(name + " is not " + (a.isComplex() ? "Hermitian" : "symmetric")
                    + ", as an eigenproblem needs; if rounding is the cause, give one triangle");
        }
        return lower;
    }

    static SparseMatrix diagonal(int order, IntToDoubleFunction value) {
        SparseMatrix.Builder builder = SparseMatrix.builder(order, Symmetry.SYMMETRIC);
        for (int row = 0; row < order; row++) {
            builder.add(row, row, value.applyAsDouble(row));
        }
        return builder.build();
    }
}
