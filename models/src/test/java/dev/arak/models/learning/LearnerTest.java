package dev.arak.models.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;

class LearnerTest {
    private final History history = new History();

    private final Learner learner = new Learner(history, true, Learner.Regression.POWER) {
        @Override
        protected double prior(int m, int n, int k) {
            return m;
        }
    };

    @Test
    void whatNoClockCanHaveMeasuredIsIgnored() {
        for (double seconds : new double[] {0, -1, Double.NaN, Double.POSITIVE_INFINITY}) {
            learner.observe(1, 1, 1, seconds);
        }
        assertThat(history.entries()).isEmpty();
    }

    @Test
    void aCallOfNoSizeDoesNotSpoilTheLaw() {
        for (int m = 0; m <= 200; m += 10) {
            learner.observe(m, 1, 1, Math.max(1e-7, 1e-6 * m * m));
        }
        assertThat(learner.seconds(55, 1, 1)).isCloseTo(1e-6 * 55 * 55, withinPercentage(1e-6));
    }

    @Test
    void aFullHistoryForgetsTheShapeThatWasMeasuredLongestAgo() {
        for (int m = 1; m <= 5000; m++) {
            learner.observe(m, 1, 1, 1);
            learner.observe(1, 1, 1, 1);
        }
        assertThat(history.entries())
                .hasSize(1024)
                .containsKeys(new History.Sizes(1, 1, 1), new History.Sizes(5000, 1, 1))
                .doesNotContainKey(new History.Sizes(2, 1, 1));
    }
}
