package dev.arak.solver.calibration;

import dev.arak.kernels.Factor;
import dev.arak.kernels.Form;
import dev.arak.kernels.NumberType;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.plan.FactorPlan;
import dev.arak.solver.symbolic.Structure;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;

/** Has the kernels compiled, by running them on a small problem. Until they are, they crawl. */
public final class Warmup {
    /** The compiler is taken to be done when no run has been a tenth faster than all before it for this long. */
    private static final double QUIET_SECONDS = 0.5;

    /** The runs that make every kernel hot. In the background, more would only take the compiler's core. */
    private static final int EAGER_RUNS = 6;

    private static final long PAUSE_NANOS = 20_000_000;

    private static final Set<String> DONE = ConcurrentHashMap.newKeySet();

    private final NumberType type;
    private final Form form;
    private final Thread background = new Thread(null, this::runUntilStopped, "arak-warmup", 0, false);

    public Warmup(NumberType type, Form form) {
        this.type = type;
        this.form = form;
    }

    /** Works on another thread until it is done or stopped, unless the kernels are known to be compiled. */
    public void start() {
        if (!DONE.contains(type + " " + form)) {
            background.setDaemon(true);
            background.start();
        }
    }

    public void stop() {
        background.interrupt();
    }

    /** Returns when the kernels are compiled. */
    public void complete() {
        run(0);
    }

    private void runUntilStopped() {
        try {
            run(PAUSE_NANOS);
        } catch (CancellationException | OutOfMemoryError givesWayToRealWork) {
            // What has been queued for the compiler stays queued.
        }
    }

    private void run(long pauseNanos) {
        if (DONE.contains(type + " " + form)) {
            return;
        }
        Workload workload = new Workload(11, 3, true);
        Structure structure = workload.structure(type);
        FactorPlan plan = Workload.plan(structure, type, form, 1);
        Factor factor = workload.factor(structure, type, form);
        Runnable solve = workload.solver(factor, structure, type, Loops.SEQUENTIAL);
        double best = Double.POSITIVE_INFINITY;
        double quiet = 0;
        for (int run = 0; quiet < QUIET_SECONDS; run++) {
            double seconds = Workload.secondsOf(() -> {
                plan.run(factor);
                solve.run();
            });
            long pause = run < EAGER_RUNS ? 0 : pauseNanos;
            LockSupport.parkNanos(pause);
            quiet = seconds < 0.9 * best ? 0 : quiet + seconds + pause / 1e9;
            best = Math.min(best, seconds);
        }
        DONE.add(type + " " + form);
    }
}
