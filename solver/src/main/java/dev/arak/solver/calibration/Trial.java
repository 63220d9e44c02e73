package dev.arak.solver.calibration;

import dev.arak.kernels.Compression;
import dev.arak.kernels.Factor;
import dev.arak.solver.plan.FactorPlan;

/** One factorization that is timed again and again. Its factor is made anew each time, so only one is held. */
final class Trial {
    final FactorPlan plan;
    final TimedCalls calls;
    private final Workload workload;
    private double leastSecondsAsPlanned = Double.POSITIVE_INFINITY;

    Trial(Workload workload, FactorPlan plan) {
        this.workload = workload;
        this.plan = plan;
        calls = new TimedCalls(plan);
    }

    /** Whether it makes the calls in which a large factorization on several threads spends its time. */
    boolean isDenseAndTiled() {
        return plan.platform().threads() > 1 && plan.structure().compression().equals(Compression.NONE);
    }

    /** Times each call on one thread and, if asked, the whole on the threads that it is planned for. */
    void run(boolean alsoAsPlanned) {
        Factor factor = workload.factor(plan.structure(), plan.type(), plan.form());
        calls.run(factor);
        if (alsoAsPlanned) {
            leastSecondsAsPlanned = Math.min(leastSecondsAsPlanned, Workload.leastSeconds(2, () -> plan.run(factor)));
        }
    }

    double leastSecondsAsPlanned() {
        return leastSecondsAsPlanned;
    }
}
