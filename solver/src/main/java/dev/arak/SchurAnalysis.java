package dev.arak;

import dev.arak.matrix.SparseMatrix;

/**
 * The plan for the Schur complement S = A₂₂ − A₂₁·A₁₁⁻¹·A₁₂ of any matrix with one pattern. Index 2 stands for the kept
 * unknowns and their equations, and 1 for the others, the interior. It is safe to use from many threads.
 *
 * @see Arak#analyzeSchur
 */
public final class SchurAnalysis {
    private final Border border;
    private final Options options;
    private final boolean general;
    private final boolean complex;
    private final Analysis interior;

    SchurAnalysis(SparseMatrix a, int[] keptUnknowns, Options given) {
        Problem.requireSquare(a);
        if (given.precision != Precision.DOUBLE) {
            throw new IllegalArgumentException("a Schur complement cannot be refined, and so needs double precision");
        }
        border = new Border(keptUnknowns, a.rows());
        // The symmetry is that of the whole matrix, which A₁₁ alone might overstate.
        general = Problem.of(a, given.method, given.precision).isGeneral();
        complex = a.isComplex();
        options = given.onCpu(general ? Method.LU : given.method);
        interior = new Analysis(border.decoupled(whole(a)), border, options);
    }

    private SparseMatrix whole(SparseMatrix a) {
        if (a.rows() != border.order() || a.columns() != border.order()) {
            throw new IllegalArgumentException("the matrix is " + a.rows() + " by " + a.columns()
                    + ", and the analyzed one has the order " + border.order());
        }
        return border.padded(Problem.of(a, general ? Method.LU : Method.LDLT, Precision.DOUBLE)
                .matrix());
    }

    /**
     * Eliminates the interior of a matrix that has the analyzed pattern and symmetry. S itself may be singular.
     *
     * @throws SingularMatrixException if A₁₁ is singular; and as {@link Analysis#factorize} does for A₁₁
     * @throws InaccurateSolutionException if S fails its check; see {@link SchurComplement#backwardError()}
     */
    public SchurComplement factorize(SparseMatrix a) {
        SparseMatrix whole = whole(a);
        PartialFactorization partial = new PartialFactorization(border, whole);
        Factorization factorization = interior.factorize(border.decoupled(whole), partial);
        try {
            return new SchurComplement(whole, border, factorization, partial, options.tolerance);
        } catch (RuntimeException failure) {
            factorization.close();
            throw failure;
        }
    }

    /** Returns the method for A₁₁. */
    public Method method() {
        return interior.method();
    }

    /** Returns the ordering of the interior. */
    public Ordering ordering() {
        return interior.ordering();
    }

    /** Returns {@link Analysis#factorNonzeros()}, with the triangle of S. */
    public long factorNonzeros() {
        return interior.factorNonzeros();
    }

    /** Returns {@link Analysis#flops()} for the interior's columns. */
    public double flops() {
        double kept = border.size();
        return interior.flops() - kept * (kept + 1) * (2 * kept + 1) / 6;
    }

    /** Returns what {@link #factorize} is predicted to take. The times are those of factorizing S too, and so on the safe side. */
    public Prediction prediction() {
        Prediction factor = interior.prediction();
        long copies = 2L * border.size() * border.size() * Double.BYTES * (complex ? 2 : 1);
        return new Prediction(
                factor.seconds(),
                factor.workSeconds(),
                factor.criticalPathSeconds(),
                factor.lowerBoundSeconds(),
                factor.heapBytes() + copies);
    }
}
