package dev.arak.solver.engine;

import dev.arak.kernels.PivotCounts;
import dev.arak.kernels.PivotProduct;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.kernels.disk.DiskTraffic;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.vectors.Column;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** A finished factor of R·A·C, in the caller's numbering. Thread-safe until it is recycled. */
public interface NumericFactor {
    Problem problem();

    /** R and C. */
    Scaling scaling();

    /**
     * Applies the factor's A⁻¹ or A⁻ᵀ once to each column. For one column, only the first call allocates.
     *
     * @param x gives the same columns each time, which may be b's; it is asked during the solve, since fresh memory for them can take a good part of that time
     */
    void solve(List<Column> b, Supplier<List<Column>> x, boolean transposed);

    /**
     * Makes the factor again, for the values that the problem's matrix has by now, in the same scaling. No other thread
     * may use it meanwhile. Unless pivots are delayed, only the first call allocates.
     *
     * @return false if that takes more than this factor has; it is then good only for {@link #recycle()}
     */
    boolean refill();

    /** Empty for a block triangular form. */
    Optional<TriangularForm> triangles();

    /** Tells what pivoting did. */
    void count(PivotCounts counts);

    /** The determinant and the inertia of R·A·C. */
    PivotProduct product();

    long bytes();

    /** Its bytes on each of the ranks that hold it. */
    default long[] bytesByRank() {
        return new long[] {bytes()};
    }

    /** What they sent each other to make it. */
    default long bytesSent() {
        return 0;
    }

    default DiskTraffic traffic() {
        return DiskTraffic.NONE;
    }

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
