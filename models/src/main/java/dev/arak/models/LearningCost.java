package dev.arak.models;

import dev.arak.models.learning.Learner.Regression;

/**
 * A cost that is learned from measured times. Each kind starts from a prior, which answers wherever the measurements do
 * not. The regressions also take the prior's value as the size of a call, so any measure of work can serve as one. A
 * solver that is told to learn feeds every such cost in its model. Implementations must be safe to share between
 * threads.
 */
public interface LearningCost extends KernelCost {
    /** Takes note of one measurement. */
    void observe(int m, int n, int k, double seconds);

    /**
     * Returns the mean time for each shape. The first sample of a shape is dropped and ten are needed. A sample beyond
     * 1.5 times the mean, either way, is rejected, and a shape starts again when it has rejected as many as it took.
     */
    static LearningCost history(KernelCost prior) {
        return new FreshLearner(prior, Regression.NONE);
    }

    /** Returns a·size^b, by least squares on the logarithms of ten or more shapes, near the sizes that were seen. */
    static LearningCost regression(KernelCost prior) {
        return new FreshLearner(prior, Regression.POWER);
    }

    /** Returns a·size^b + c, under the same conditions. */
    static LearningCost nonLinearRegression(KernelCost prior) {
        return new FreshLearner(prior, Regression.POWER_AND_CONSTANT);
    }
}
