package dev.arak.solver.engine;

import dev.arak.kernels.PivotCounts;
import dev.arak.kernels.PivotProduct;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.vectors.Column;
import java.util.List;
import java.util.function.Supplier;

/** A finished factor of R·A·C, in the caller's numbering. Thread-safe until it is recycled. */
public interface Numeric {
    Problem problem();

    /** R and C. */
    Scaling scaling();

    /**
     * Applies the factor's A⁻¹ or A⁻ᵀ once to each column.
     *
     * @param x is asked for during the solve, since fresh memory for it can take a good part of that time
     */
    void solve(List<Column> b, Supplier<List<Column>> x, boolean transposed);

    /** What pivoting did. */
    PivotCounts counts();

    /** The determinant and the inertia of R·A·C. */
    PivotProduct product();

    long bytes();

    /** Whether some block is not held in full. */
    boolean isCompressed();

    /** The real operations that compression has saved, less those that it took. */
    long savedOperations();

    /** The tasks that made the factor. The supplier does not keep the factor alive. */
    Supplier<List<Task>> trace();

    /** Writes all but the problem, and nothing that depends on the machine. */
    void write(Encoder out);

    /** Hands the factor's memory to the next factorization. */
    void recycle();
}
