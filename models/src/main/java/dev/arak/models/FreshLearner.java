package dev.arak.models;

import dev.arak.models.learning.History;
import dev.arak.models.learning.Learner;

/** An application's learning cost, which starts with no measurement and answers by one method. */
final class FreshLearner extends Learner implements LearningCost {
    private final KernelCost prior;

    /** With no regression, the history answers. */
    FreshLearner(KernelCost prior, Regression regression) {
        super(new History(), regression == Regression.NONE, regression);
        this.prior = prior;
    }

    @Override
    protected double prior(int m, int n, int k) {
        return prior.seconds(m, n, k);
    }
}
