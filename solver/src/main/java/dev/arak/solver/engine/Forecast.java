package dev.arak.solver.engine;

/** What a factorization is predicted to take; the public {@code Prediction} explains each figure. */
public record Forecast(
        double seconds,
        double workSeconds,
        double criticalPathSeconds,
        double lowerBoundSeconds,
        long heapBytes,
        long diskBytes) {
    public Forecast withHeap(long bytes) {
        return new Forecast(seconds, workSeconds, criticalPathSeconds, lowerBoundSeconds, bytes, diskBytes);
    }
}
