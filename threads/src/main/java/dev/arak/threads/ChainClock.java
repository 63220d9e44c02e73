package dev.arak.threads;

import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * An executor that lends no thread, and so measures a job's longest chain: the caller does all the tasks, and each begins
 * with the clock set back to when it could have begun.
 */
public class ChainClock implements Executor {

    /** It stands still, and costs nothing. */
    static final ChainClock NONE = new ChainClock() {
        @Override
        public long now() {
            return 0;
        }

        @Override
        public void set(long nanos) {}
    };

    private long saved;

    public static ChainClock of(@Nullable Executor executor) {
        return executor instanceof ChainClock clock ? clock : NONE;
    }

    @Override
    public void execute(Runnable job) {}

    /** In nanoseconds, as if every task had had a core. */
    public long now() {
        return System.nanoTime() - saved;
    }

    public void set(long nanos) {
        saved = System.nanoTime() - nanos;
    }
}
