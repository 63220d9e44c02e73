package dev.arak;

import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.schur.PartialAnalysis;

/**
 * The plan for the Schur complement S = A₂₂ − A₂₁·A₁₁⁻¹·A₁₂ of any matrix with one pattern. Index 2 stands for the kept
 * unknowns and their equations, and 1 for the others, the interior. It is safe to use from many threads.
 *
 * @see Arak#analyzeSchur
 */
public final class SchurAnalysis {
    private final PartialAnalysis analysis;

    SchurAnalysis(PartialAnalysis analysis) {
        this.analysis = analysis;
    }

    /**
     * Eliminates the interior of a matrix that has the analyzed pattern and symmetry. S itself may be singular.
     *
     * @throws SingularMatrixException if A₁₁ is singular; and as {@link Analysis#factorize} does for A₁₁
     * @throws InaccurateSolutionException if S fails its check; see {@link SchurComplement#backwardError()}
     */
    public SchurComplement factorize(SparseMatrix a) {
        return new SchurComplement(Heap.guard(() -> analysis.factorize(a)));
    }

    /** Returns the method for A₁₁. */
    public Method method() {
        return analysis.interior.problem.method();
    }

    /** Returns the ordering of the interior. */
    public Ordering ordering() {
        return analysis.interior.symbolic.outline().ordering();
    }

    /** Returns {@link Analysis#factorNonzeros()}, with the triangle of S. */
    public long factorNonzeros() {
        return analysis.interior.symbolic.outline().nonzeros();
    }

    /** Returns {@link Analysis#flops()} for the interior's columns. */
    public double flops() {
        return analysis.flops();
    }

    /** Returns what {@link #factorize} is predicted to take. The times are those of factorizing S too, and so on the safe side. */
    public Prediction prediction() {
        return analysis.prediction();
    }
}
