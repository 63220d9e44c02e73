package dev.arak;

import dev.arak.matrix.DenseMatrix;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.schur.Reduction;

/**
 * S = A₂₂ − A₂₁·A₁₁⁻¹·A₁₂, with the factor of A₁₁. To solve A·X = B, {@linkplain #reduce reduce} B, solve with S in any
 * way, and {@linkplain #expand expand} that solution. Any number of threads may use it at once.
 */
public final class SchurComplement implements AutoCloseable {
    private final Reduction reduction;

    SchurComplement(Reduction reduction) {
        this.reduction = reduction;
    }

    /** Returns S, with its rows and columns in the order of the kept unknowns. It stays valid after {@link #close()}. */
    public DenseMatrix matrix() {
        return reduction.matrix();
    }

    /**
     * Returns how far A would have to move, relative to its norm, for S to be exact on a test vector. It is at most 1e-11,
     * or the options' tolerance if that is larger.
     */
    public double backwardError() {
        return reduction.backwardError();
    }

    /**
     * Returns B₂ − A₂₁·A₁₁⁻¹·B₁, the right-hand side for S.
     *
     * @param b with a row for each of A's
     * @throws InaccurateSolutionException if the solve with A₁₁ misses the tolerance
     */
    public DenseMatrix reduce(DenseMatrix b) {
        return Heap.guard(() -> reduction.reduce(b));
    }

    /**
     * Returns the whole solution: X₂ as given, and X₁ = A₁₁⁻¹·(B₁ − A₁₂·X₂), in A's numbering.
     *
     * @param keptSolution X₂, with a row for each kept unknown and a column for each of B's
     * @throws InaccurateSolutionException if the solve with A₁₁ misses the tolerance
     */
    public DenseMatrix expand(DenseMatrix b, DenseMatrix keptSolution) {
        return Heap.guard(() -> reduction.expand(b, keptSolution));
    }

    /** Hands the memory of A₁₁'s factor back to the analysis. */
    @Override
    public void close() {
        reduction.close();
    }
}
