package dev.arak.models.internal;

import dev.arak.models.KernelCost;
import dev.arak.models.LearningCost;
import dev.arak.models.learning.History;
import dev.arak.models.learning.Learner;

/** A kernel's cost in a {@link LearnedModel}: its history, else a non-linear regression, else the prior. */
public final class LearnedCost extends Learner implements LearningCost {
    public enum Kind {
        HISTORY,
        REGRESSION,
        NON_LINEAR_REGRESSION,
        PRIOR
    }

    private final KernelCost prior;

    LearnedCost(KernelCost prior, History history) {
        super(history, true, Regression.POWER_AND_CONSTANT);
        this.prior = prior;
    }

    @Override
    protected double prior(int m, int n, int k) {
        return prior.seconds(m, n, k);
    }

    /** The kind that answers for a shape. */
    public Kind source(Shape shape) {
        if (historyCovers(shape.m(), shape.n(), shape.k())) {
            return Kind.HISTORY;
        }
        return regressionCovers(shape.m(), shape.n(), shape.k()) ? Kind.NON_LINEAR_REGRESSION : Kind.PRIOR;
    }
}
