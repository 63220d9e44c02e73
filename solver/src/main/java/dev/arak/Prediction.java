package dev.arak;

import dev.arak.solver.engine.Forecast;

/**
 * What the cost models foretell for a factorization in a warm JVM, if no pivot is delayed. For a low-rank factor
 * it rests on estimated ranks, and for any approximate one it assumes that the first factor will do.
 *
 * @param seconds the length of the simulated schedule
 * @param workSeconds the time of all tasks together, if cores did them all
 * @param criticalPathSeconds the longest chain of tasks, each on the worker that is fastest at it
 * @param lowerBoundSeconds what no schedule of these tasks on this machine can beat
 * @param heapBytes a heap size that holds the matrix, the analysis, one factorization and one solve
 */
public record Prediction(
        double seconds, double workSeconds, double criticalPathSeconds, double lowerBoundSeconds, long heapBytes) {
    static Prediction of(Forecast forecast) {
        return new Prediction(
                forecast.seconds(),
                forecast.workSeconds(),
                forecast.criticalPathSeconds(),
                forecast.lowerBoundSeconds(),
                forecast.heapBytes());
    }
}
