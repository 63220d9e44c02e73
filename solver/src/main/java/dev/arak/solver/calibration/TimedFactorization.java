package dev.arak.solver.calibration;

import dev.arak.kernels.Compression;
import dev.arak.solver.machine.Stopwatch;
import dev.arak.solver.supernodal.Workload;
import dev.arak.solver.supernodal.plan.FactorPlan;

/** One factorization that is timed again and again. Its factor is made anew each time, so only one is held. */
final class TimedFactorization {
    final FactorPlan plan;
    final TimedCalls calls;
    private final Workload.Exercise exercise;
    private double leastSecondsAsPlanned = Double.POSITIVE_INFINITY;

    TimedFactorization(Workload.Exercise exercise) {
        this.exercise = exercise;
        plan = exercise.symbolic().plan();
        calls = new TimedCalls(plan);
    }

    /** Whether it makes the calls in which a large factorization on several threads spends its time. */
    boolean isDenseAndTiled() {
        return plan.platform().threads() > 1 && plan.structure().compression().equals(Compression.NONE);
    }

    /** Times each call on one thread and, if asked, the whole on the threads that it is planned for. */
    void run(boolean alsoAsPlanned) {
        exercise.factorize(job -> {
            job.begin();
            calls.run(job.builder);
            if (alsoAsPlanned) {
                leastSecondsAsPlanned = Math.min(leastSecondsAsPlanned, Stopwatch.leastSeconds(2, job::fill));
            }
        });
    }

    double leastSecondsAsPlanned() {
        return leastSecondsAsPlanned;
    }
}
