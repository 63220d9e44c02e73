package dev.arak.solver.engine;

import dev.arak.Prediction;
import dev.arak.TracedTask;
import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.solver.symbolic.Density;
import java.util.List;

/** An engine's plan for all matrices with one pattern. It may cache and keep spare memory, but nothing that it has
 * factorized shows in a later factor or prediction. Thread-safe. */
public interface SymbolicFactor {
    Outline outline();

    /** What a factorization of the analyzed values will take on this machine. */
    Prediction prediction();

    /** Whether a factorization takes this process's cores alone, and no device, disk or network. */
    default boolean runsOnCores() {
        return false;
    }

    /** The heap that this takes on each rank. */
    default long[] heapBytesByRank() {
        return new long[] {prediction().heapBytes()};
    }

    /**
     * The prediction for a machine that need not exist.
     *
     * @param perturbation how far the costs that the scheduler sees are from the true ones
     */
    Prediction simulate(int threads, int gpus, double perturbation);

    List<TracedTask> predictedTrace();

    /** Marks the stored entries of L, with its first row and column at the offset. */
    void cover(Density grid, int offset);

    /** The bytes of a problem's factor with no block compressed and no pivot delayed. */
    long fullRankBytes(Problem problem);

    Outcome factorize(Attempt attempt);

    /** Writes all but the outline, and nothing that depends on the machine. */
    void write(Encoder out);

    /** Reads what {@link NumericFactor#write} wrote for such a problem, and trusts none of it. */
    NumericFactor read(Problem problem, Decoder in);
}
