package dev.arak.models.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.arak.models.Arithmetic;
import dev.arak.models.Device;
import dev.arak.models.DeviceCost;
import dev.arak.models.Kernel;
import dev.arak.models.KernelCost;
import dev.arak.models.LearningCost;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LearningTest {
    private static final KernelCost WIDTH = (m, n, k) -> n;

    private static void observe(LearningCost cost, int times, double seconds) {
        IntStream.range(0, times).forEach(sample -> cost.observe(0, 7, 0, seconds));
    }

    @Test
    void applicationsGiveFunctionsForEachDeviceOrOneForAll() {
        assertThat(DeviceCost.perArchitecture(WIDTH, (m, n, k) -> 3)
                        .on(Device.GPU)
                        .seconds(0, 8, 0))
                .isEqualTo(3);
        assertThat(DeviceCost.common(WIDTH, 2, 16).on(Device.CPU).seconds(0, 8, 0))
                .isEqualTo(4);
        assertThat(DeviceCost.common(WIDTH, 2, 16).on(Device.GPU).seconds(0, 8, 0))
                .isEqualTo(0.5);
    }

    @Test
    void aHistoryDropsItsFirstSampleNeedsTenAndIgnoresSpikes() {
        LearningCost cost = LearningCost.history(WIDTH);
        observe(cost, 1, 2.9);
        observe(cost, 9, 2);
        assertThat(cost.seconds(0, 7, 0)).isEqualTo(7);
        observe(cost, 1, 2);
        observe(cost, 9, 100);
        assertThat(cost.seconds(0, 7, 0)).isEqualTo(2);
        assertThat(cost.seconds(0, 8, 0)).isEqualTo(8);
    }

    @Test
    void aHistoryStartsAgainWhenTheMachineHasChanged() {
        LearningCost cost = LearningCost.history(WIDTH);
        observe(cost, 11, 2);
        observe(cost, 20, 5);
        assertThat(cost.seconds(0, 7, 0)).isEqualTo(5);
    }

    @Test
    void regressionsFindTheirLawsThroughSpikesAndAnswerOnlyNearby() {
        LearningCost linear = LearningCost.regression(WIDTH);
        LearningCost shifted = LearningCost.nonLinearRegression(WIDTH);
        for (int n = 10; n <= 400; n += 10) {
            double spike = n % 130 == 0 ? 30 : 1;
            linear.observe(0, n, 0, spike * 3e-9 * Math.pow(n, 2.5));
            shifted.observe(0, n, 0, spike * (3e-9 * Math.pow(n, 2.5) + 1e-4));
        }
        for (int n : new int[] {15, 130, 395}) {
            assertThat(linear.seconds(0, n, 0)).isCloseTo(3e-9 * Math.pow(n, 2.5), withinPercentage(0.01));
            assertThat(shifted.seconds(0, n, 0)).isCloseTo(3e-9 * Math.pow(n, 2.5) + 1e-4, withinPercentage(0.1));
        }
        assertThat(linear.seconds(0, 1000, 0)).isEqualTo(1000);
    }

    @Test
    void whatIsLearnedReadsBack() throws IOException {
        PolynomialModel prior = Models.standard(Device.CPU);
        LearnedModel model = new LearnedModel(prior);
        observe(model.cost(Arithmetic.DOUBLE, Kernel.POTRF), 11, 0.125);
        assertThat(model.text()).isEqualTo("# arak learned format = 1\nd/potrf;0;7;0;0.125;10;0\n");
        LearnedModel read = LearnedModel.parse(model.text(), prior);
        assertThat(read.cost(Arithmetic.DOUBLE, Kernel.POTRF).seconds(0, 7, 0)).isEqualTo(0.125);
        assertThat(read.cost(Arithmetic.FLOAT, Kernel.POTRF).source(new Shape(0, 7, 0)))
                .isEqualTo(LearnedCost.Kind.PRIOR);
    }

    private static List<PolynomialFit.Sample> timings(double[] coefficients, double noise) {
        Random random = new Random(1);
        return IntStream.range(0, 500)
                .mapToObj(i -> {
                    int[] sizes = random.doubles(3, 0, 6)
                            .mapToInt(log -> (int) Math.exp(log))
                            .toArray();
                    double seconds = Family.GEMM.evaluate(coefficients, sizes[0], sizes[1], sizes[2]);
                    return new PolynomialFit.Sample(
                            Family.GEMM.monomials(sizes[0], sizes[1], sizes[2]),
                            seconds * (i % 17 == 0 ? 20 : 1 + noise * random.nextGaussian()));
                })
                .toList();
    }

    @Test
    void aFitRecoversCoefficientsOfAllSizesDespiteOutliers() {
        double[] truth = {1e-7, 2e-9, 3e-9, 4e-9, 5e-10, 6e-10, 7e-10, 5e-11};
        PolynomialFit fit = PolynomialFit.of(timings(truth, 0));
        IntStream.range(0, 8)
                .forEach(term -> assertThat(fit.coefficients()[term]).isCloseTo(truth[term], withinPercentage(0.01)));
        assertThat(fit.outliers()).isBetween(20, 30);
        assertThat(PolynomialFit.of(timings(truth, 0.1)).heldOutError()).isBetween(0.05, 0.1);
    }

    @Test
    void noCoefficientIsNegativeEvenIfTheDataAskForOne() {
        PolynomialFit fit = PolynomialFit.of(timings(new double[] {1e-6, -2e-9, 0, 0, 0, 0, 0, 5e-11}, 0));
        assertThat(Arrays.stream(fit.coefficients())).allMatch(coefficient -> coefficient >= 0);
        assertThat(fit.coefficients()[7]).isCloseTo(5e-11, withinPercentage(15));
    }

    @Test
    void halvingFindsEachCrossingWithFewTimings() {
        List<Long> timed = new ArrayList<>();
        ExecutionPlan plan = PlanTuner.tune(10, 100_000_000, size -> {
            timed.add(size);
            return Map.of(1, 1.0 * size, 4, 3000 + size / 4.0, ExecutionPlan.DEVICE, 240_000 + size / 100.0);
        });
        assertThat(plan.ranges().values()).containsExactly(1, 4, ExecutionPlan.DEVICE);
        assertThat(plan.ranges().ceilingKey(1L)).isBetween(4000L, 4700L);
        assertThat(plan.ranges().lastKey()).isBetween(900_000L, 1_100_000L);
        assertThat(timed).hasSizeLessThan(20).doesNotHaveDuplicates();
        assertThat(ExecutionPlan.parse(plan.toString()).ranges()).isEqualTo(plan.ranges());
    }

    @Test
    void aPlanFromFewCoresGrowsOnMany() {
        ExecutionPlan plan = ExecutionPlan.parse("0:1 1000:2");
        assertThat(List.of(plan.threads(999, 2), plan.threads(1000, 2), plan.threads(8000, 2), plan.threads(8000, 4)))
                .containsExactly(1, 2, 16, 2);
    }

    @Test
    void notesAreReadAndBadOnesSkipped() throws IOException {
        Notes notes = Models.parse(
                        "# arak format = 1\n# ARAK Slowdown=1.25\n# arak cores = many\n# arak plan dot = 0:1 9:2\nname\n",
                        "text")
                .notes();
        assertThat(notes.numbers()).containsOnlyKeys("format", "slowdown").containsEntry("slowdown", 1.25);
        assertThat(notes.plans().get("dot").choice(9)).isEqualTo(2);
    }
}
