package dev.arak;

import dev.arak.matrix.SparseMatrix;

/** The way in to the solver. */
public final class Arak {
    private Arak() {}

    /** Analyzes with the default options; see {@link #analyze(SparseMatrix, Options)}. */
    public static Analysis analyze(SparseMatrix a) {
        return analyze(a, Options.defaults());
    }

    /**
     * Orders a square matrix and plans its factorization. The values guide the choice of method, scaling and matching,
     * so typical ones give the fastest plan; the plan is right for any values in the same pattern.
     *
     * @throws IllegalArgumentException if the matrix is not square, or does not suit the options
     * @throws java.io.UncheckedIOException if a model file cannot be read
     */
    public static Analysis analyze(SparseMatrix a, Options options) {
        return new Analysis(a, options);
    }

    /**
     * Solves one real system with the default options.
     *
     * @throws SolverException if the matrix is singular, or the solution misses the tolerance
     */
    public static double[] solve(SparseMatrix a, double[] b) {
        try (Factorization factorization = analyze(a).factorize(a)) {
            return factorization.solve(b);
        }
    }
}
