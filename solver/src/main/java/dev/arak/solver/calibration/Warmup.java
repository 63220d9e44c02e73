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

/** Has the kernels compiled, by running them on a small problem. Until they are, they crawl. */
public final class Warmup {
    /** The compiler is taken to be done when no run has been a tenth faster than all before it for this long. */
    private static final double QUIET_SECONDS = 0.5;

    /** The runs that make every vector loop hot. */
    private static final int BACKGROUND_RUNS = 2;

    /** The vector loops are the same for all forms, real or complex: these are the precisions in which they are hot. */
    private static final Set<Boolean> HOT = ConcurrentHashMap.newKeySet();

    private static final Set<String> DONE = ConcurrentHashMap.newKeySet();

    private final NumberType type;
    private final Form form;
    private final Thread background = new Thread(null, this::runBriefly, "arak-warmup", 0, false);

    public Warmup(NumberType type, Form form) {
        this.type = type;
        this.form = form;
    }

    /** Has the vector loops compiled, from another thread, unless that has been done in this precision. */
    public void start() {
        if (!HOT.contains(type.single())) {
            background.setDaemon(true);
            background.start();
        }
    }

    public void stop() {
        background.interrupt();
    }

    /** Returns when all the kernels are compiled. */
    public void complete() {
        if (DONE.contains(type + " " + form)) {
            return;
        }
        Runnable job = job();
        for (double quiet = 0, best = Double.POSITIVE_INFINITY; quiet < QUIET_SECONDS; ) {
            double seconds = Workload.secondsOf(job);
            quiet = seconds < 0.9 * best ? 0 : quiet + seconds;
            best = Math.min(best, seconds);
        }
        DONE.add(type + " " + form);
        HOT.add(type.single());
    }

    private void runBriefly() {
        try {
            Runnable job = job();
            for (int run = 0; run < BACKGROUND_RUNS; run++) {
                job.run();
            }
            HOT.add(type.single());
        } catch (CancellationException | OutOfMemoryError givesWayToRealWork) {
            // What has been queued for the compiler stays queued.
        }
    }

    private Runnable job() {
        Workload workload = new Workload(11, 3, true);
        Structure structure = workload.structure(type);
        FactorPlan plan = Workload.plan(structure, type, form, 1);
        Factor factor = workload.factor(structure, type, form);
        Runnable solve = workload.solver(factor, structure, type, Loops.SEQUENTIAL);
        return () -> {
            plan.run(factor);
            solve.run();
        };
    }
}
