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
final class TaskCosts {
    private final DeviceModel model;
    private final Prices prices;
    private final Bill bill;
    private final double slowdown;

    /** @param busy how many workers of this kind share the hardware */
    TaskCosts(Structure structure, DeviceModel model, NumberType type, Form form, int busy) {
        this.model = model;
        prices = new Prices(model.prior(), type, form);
        bill = new Bill(structure, prices);
        slowdown = model.slowdown(busy);
    }

    Bill bill(Step step) {
        return bill.of(step);
    }

    double seconds(Step step) {
        double seconds = bill.of(step).seconds();
        double prior = model.hasLearned() ? dearestPrior() : 0;
        if (prior > 0) {
            seconds *= bill.shape().under(learned()) / prior;
        }
        return seconds * slowdown + model.taskSeconds();
    }

    void observe(Step step, double measured) {
        double seconds = bill.of(step).seconds();
        double prior = dearestPrior();
        if (prior > 0 && learned() instanceof LearningCost cost) {
            cost.observe(bill.shape().m(), bill.shape().n(), bill.shape().k(), measured / slowdown * prior / seconds);
        }
    }

    /** Zero where no ratio can be taken. */
    private double dearestPrior() {
        return bill.hasCalls() && Double.isFinite(bill.seconds()) ? bill.shape().under(prices.cost(bill.kernel())) : 0;
    }

    private KernelCost learned() {
        return model.refined().cost(prices.arithmetic, bill.kernel());
    }
}
