package dev.arak.solver.engine;

import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.solver.symbolic.Density;
import java.util.List;

/** An engine's plan for all matrices with one pattern. Thread-safe. */
public interface SymbolicFactor {
    Outline outline();

    /** What a factorization of the analyzed values will take on this machine. */
    Forecast forecast();

    /** The heap that this takes on each rank. */
    default long[] heapBytesByRank() {
        return new long[] {forecast().heapBytes()};
    }

    /** The forecast for a machine that need not exist.
     *
     * @param perturbation how far the costs that the scheduler sees are from the true ones
     */
    Forecast simulate(int threads, int gpus, double perturbation);

    List<Task> predictedTrace();

    /** Marks the stored entries of L, with its first row and column at the offset. */
    void cover(Density grid, int offset);

    /** The bytes of a problem's factor with no block compressed and no pivot delayed. */
    long fullRankBytes(Problem problem);

    /**
     * Makes one factor.
     *
     * @throws Breakdown if some unknown has no pivot
     * @throws Attempt.Crowded if pivoting outgrows the room that the attempt gives it
     */
    NumericFactor factorize(Attempt attempt);

    /** Writes all but the outline, and nothing that depends on the machine. */
    void write(Encoder out);

    /** Reads what {@link NumericFactor#write} wrote for such a problem, and trusts none of it. */
    NumericFactor read(Problem problem, Decoder in);
}
