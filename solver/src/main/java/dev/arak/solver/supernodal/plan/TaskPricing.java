package dev.arak.solver.supernodal.plan;

import dev.arak.kernels.Form;
import dev.arak.kernels.NumberType;
import dev.arak.models.KernelCost;
import dev.arak.models.LearningCost;
import dev.arak.solver.machine.DeviceModel;
import dev.arak.solver.symbolic.Structure;

/**
 * What whole tasks take on one kind of worker: their calls, corrected by what real runs have taught, slowed by the other
 * busy cores, plus the cost of being a task. What is learned about a task is filed under its dearest call.
 */
final class TaskPricing {
    private final DeviceModel model;
    private final Prices prices;
    private final TaskCost cost;
    private final double slowdown;

    /** @param busy how many workers of this kind share the hardware */
    TaskPricing(Structure structure, DeviceModel model, NumberType type, Form form, int busy) {
        this.model = model;
        prices = new Prices(model.prior(), type, form);
        cost = new TaskCost(structure, prices);
        slowdown = model.slowdown(busy);
    }

    TaskCost cost(Step step) {
        return cost.of(step);
    }

    double seconds(Step step) {
        double seconds = cost.of(step).seconds();
        double prior = model.hasLearned() ? dearestPrior() : 0;
        if (prior > 0) {
            seconds *= cost.shape().under(learned()) / prior;
        }
        return seconds * slowdown + model.taskSeconds();
    }

    void observe(Step step, double measured) {
        double seconds = cost.of(step).seconds();
        double prior = dearestPrior();
        if (prior > 0 && learned() instanceof LearningCost learner) {
            learner.observe(
                    cost.shape().m(), cost.shape().n(), cost.shape().k(), measured / slowdown * prior / seconds);
        }
    }

    /** Zero where no ratio can be taken. */
    private double dearestPrior() {
        return cost.hasCalls() && Double.isFinite(cost.seconds()) ? cost.shape().under(prices.cost(cost.kernel())) : 0;
    }

    private KernelCost learned() {
        return model.refined().cost(prices.arithmetic, cost.kernel());
    }
}
