package dev.arak.solver.column;

import dev.arak.scheduler.Runner;
import dev.arak.solver.engine.Settings;

/** Times the one task of a factorization by columns, and tells the listener of its end. */
final class ColumnTask {
    private final Settings settings;
    private long start;

    /** Those of the latest run; NaN before the first has ended. */
    volatile double seconds = Double.NaN;

    ColumnTask(Settings settings) {
        this.settings = settings;
    }

    void start() {
        Runner.checkCancelled();
        settings.internal().beforeTask().run();
        start = System.nanoTime();
    }

    void stop() {
        seconds = (System.nanoTime() - start) / 1e9;
        settings.options().progress().accept(1);
    }
}
