package dev.arak.solver.engine;

import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import java.util.List;

/** An engine's plan for all matrices with one pattern. Thread-safe. */
public interface Symbolic {
    Outline outline();

    /** What a factorization of the analyzed values will take on this machine. */
    Forecast forecast();

    /**
     * The same for a machine that need not exist.
     *
     * @param perturbation how far the costs that the scheduler sees are from the true ones
     */
    Forecast simulate(int threads, int gpus, double perturbation);

    List<Task> predictedTrace();

    /** For each cell of a grid over L, column after column, the share of it that is stored. */
    double[] density(int cells);

    /** The bytes of a problem's factor with no block compressed and no pivot delayed. */
    long fullRankBytes(Problem problem);

    /**
     * Factorizes in just the form and precision that the problem states; what to try next is {@link Fallback}'s to say.
     *
     * @throws Breakdown if some unknown has no pivot
     */
    Numeric factorize(Problem problem);

    /** Writes all but the outline, and nothing that depends on the machine. */
    void write(Encoder out);

    /** Reads what {@link Numeric#write} wrote for such a problem, and trusts none of it. */
    Numeric read(Problem problem, Decoder in);
}
