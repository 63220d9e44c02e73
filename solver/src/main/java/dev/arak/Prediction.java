package dev.arak;

/**
 * What the cost models foretell for a factorization. For a low-rank factor it rests on estimated ranks, and for any
 * approximate one it assumes that the first factor will do.
 *
 * @param seconds the length of the simulated schedule, in a warm JVM and once the pivots are known
 * @param coldSeconds roughly, the first factorization in a JVM that has yet to compile it, with the search for pivots and the test of the factor
 * @param workSeconds the time of all tasks together, if cores did them all
 * @param criticalPathSeconds the longest chain of tasks, each on the worker that is fastest at it
 * @param lowerBoundSeconds what no schedule of these tasks on this machine can beat
 * @param heapBytes a heap size that holds the matrix, the analysis, one factorization and one solve; for a factor that will be paged, the least
 * @param diskBytes what will go to the scratch folder, or 0
 * @param measuredHere whether the times rest on a calibration of this machine or on factorizations that it has run, and not on
 *     another machine's model or one that the caller has named
 */
public record Prediction(
        double seconds,
        double coldSeconds,
        double workSeconds,
        double criticalPathSeconds,
        double lowerBoundSeconds,
        long heapBytes,
        long diskBytes,
        boolean measuredHere) {}
