package dev.arak.solver.calibration;

import dev.arak.kernels.Factor;
import dev.arak.kernels.Form;
import dev.arak.kernels.NumberType;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.plan.FactorPlan;
import dev.arak.solver.symbolic.Structure;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;

/** Has the kernels compiled. Until they are, their times say nothing about the machine. */
public final class Warmup {
    /** The compiler is taken to be done when no run has been a tenth faster than all before it for this long. */
    private static final double QUIET_SECONDS = 0.5;

    private static final Set<List<?>> DONE = ConcurrentHashMap.newKeySet();

    private Warmup() {}

    /** Starts on another thread, which ends when it is done or interrupted. */
    public static Thread start(NumberType type, Form form) {
        Thread thread = new Thread(
                () -> {
                    try {
                        ensure(type, form);
                    } catch (CancellationException realWorkBegins) {
                        // What has been queued for the compiler stays queued.
                    }
                },
                "arak-warmup");
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    public static void ensure(NumberType type, Form form) {
        if (DONE.contains(List.of(type, form))) {
            return;
        }
        Workload workload = new Workload(11, 3, true);
        Structure structure = workload.structure(type);
        FactorPlan plan = Workload.plan(structure, type, form, 1);
        Factor factor = workload.factor(structure, type, form);
        Runnable solve = workload.solver(factor, structure, type, Loops.SEQUENTIAL);
        double best = Double.POSITIVE_INFINITY;
        for (double quiet = 0; quiet < QUIET_SECONDS; ) {
            double seconds = Workload.secondsOf(() -> {
                plan.run(factor);
                solve.run();
            });
            quiet = seconds < 0.9 * best ? 0 : quiet + seconds;
            best = Math.min(best, seconds);
        }
        DONE.add(List.of(type, form));
    }
}
