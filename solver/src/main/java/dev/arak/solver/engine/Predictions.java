package dev.arak.solver.engine;

import dev.arak.Prediction;
import dev.arak.solver.memory.Heap;

/** What engines foretell. They know nothing of the JIT or of this machine's pace, so a first factorization has only its own work in their cold seconds. */
public final class Predictions {
    private Predictions() {}

    public static Prediction of(
            double seconds, double work, double criticalPath, double lowerBound, long heapBytes, long diskBytes) {
        return new Prediction(seconds, seconds, work, criticalPath, lowerBound, heapBytes, diskBytes, false);
    }

    public static Prediction withHeap(Prediction cost, long heapBytes) {
        return new Prediction(
                cost.seconds(),
                cost.coldSeconds(),
                cost.workSeconds(),
                cost.criticalPathSeconds(),
                cost.lowerBoundSeconds(),
                heapBytes,
                cost.diskBytes(),
                cost.measuredHere());
    }

    /** For two parts that take turns. */
    public static Prediction sum(Prediction one, Prediction other) {
        return new Prediction(
                one.seconds() + other.seconds(),
                one.coldSeconds() + other.coldSeconds(),
                one.workSeconds() + other.workSeconds(),
                one.criticalPathSeconds() + other.criticalPathSeconds(),
                one.lowerBoundSeconds() + other.lowerBoundSeconds(),
                one.heapBytes() + other.heapBytes() - Heap.toHold(0),
                one.diskBytes() + other.diskBytes(),
                false);
    }
}
