package dev.arak.solver.machine;

import java.util.stream.IntStream;

/** Times work. */
public final class Stopwatch {
    private Stopwatch() {}

    public static double leastSeconds(int runs, Runnable work) {
        return IntStream.range(0, runs)
                .mapToDouble(run -> secondsOf(work))
                .min()
                .orElseThrow();
    }

    public static double secondsOf(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }
}
