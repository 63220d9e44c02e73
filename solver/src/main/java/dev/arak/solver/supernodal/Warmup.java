package dev.arak.solver.supernodal;

import dev.arak.kernels.Form;
import dev.arak.kernels.NumberType;
import dev.arak.kernels.cpu.Factors;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.machine.Stopwatch;
import dev.arak.threads.Background;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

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

    public Warmup(NumberType type, Form form) {
        this.type = type;
        this.form = form;
    }

    /** Has the vector loops compiled, from another thread, unless that has been done in this precision. */
    public Future<?> start() {
        return HOT.contains(type.single())
                ? CompletableFuture.completedFuture(null)
                : Background.start(Executors.callable(this::runBriefly));
    }

    /** Returns when all the kernels are compiled. */
    public void complete() {
        if (DONE.contains(type + " " + form)) {
            return;
        }
        Factors.train(type, true);
        Runnable job = job();
        for (double quiet = 0, best = Double.POSITIVE_INFINITY; quiet < QUIET_SECONDS; ) {
            double seconds = Stopwatch.secondsOf(job);
            quiet = seconds < 0.9 * best ? 0 : quiet + seconds;
            best = Math.min(best, seconds);
        }
        DONE.add(type + " " + form);
        HOT.add(type.single());
    }

    private void runBriefly() {
        try {
            Factors.train(type, false);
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
        Workload.Exercise exercise = new Workload(11, 3, true).analyze(type, form, 1);
        return () -> {
            NumericFactor factor = exercise.factor();
            exercise.solver(factor).run();
            factor.recycle();
        };
    }
}
