package dev.arak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.testmatrices.ModelProblem;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The library's contract, case by case. */
class FactorizationTest {
    @ParameterizedTest
    @EnumSource(names = {"SUPERNODAL", "COLUMN"})
    void aFactorsPredictionCountsItsDelays(Engine engine) {
        SparseMatrix a = ModelProblem.STOKES.generate(7);
        Analysis analysis = Arak.analyze(
                a,
                Options.builder()
                        .cpuOnly()
                        .engine(engine)
                        .pivotThreshold(0.5)
                        .matching(Matching.OFF)
                        .build());
        double planned = analysis.prediction().workSeconds();
        Factorization f = analysis.factorize(a);
        assertThat(f.statistics().delayedPivots()).isPositive();
        assertThat(f.prediction().workSeconds()).isStrictlyBetween(planned, 5 * planned);
        assertThat(analysis.prediction().workSeconds()).isEqualTo(planned);
    }

    private static SparseMatrix twoByTwo(double a, double b, double c, double d) {
        return Systems.of(new double[][] {{a, b}, {c, d}});
    }

    @Test
    void solvesInOneCall() {
        assertThat(Arak.solve(twoByTwo(4, 1, 2, 3), new double[] {6, 8}))
                .containsExactly(new double[] {1, 2}, within(1e-15));
    }

    @Test
    void theMethodFollowsTheValuesOfEachFactorization() {
        Analysis analysis = Arak.analyze(twoByTwo(2, 1, 1, 2));
        assertThat(analysis.method()).isEqualTo(Method.CHOLESKY);
        assertThat(analysis.factorize(twoByTwo(2, 1, 1, 2)).inertia()).contains(new Inertia(2, 0));
        Factorization indefinite = analysis.factorize(twoByTwo(1, 5, 5, 1));
        assertThat(indefinite.method()).isEqualTo(Method.LDLT);
        assertThat(indefinite.inertia()).contains(new Inertia(1, 1));
        assertThat(analysis.factorize(twoByTwo(2, 1, 1, 2)).method()).isEqualTo(Method.CHOLESKY);
        Factorization general = analysis.factorize(twoByTwo(0, 1, 3, 0));
        assertThat(general.method()).isEqualTo(Method.LU);
        assertThat(general.inertia()).isEmpty();
        assertThat(general.solve(new double[] {1, 3})).containsExactly(1, 1);
    }

    @Test
    void aSkewSymmetricMatrixGoesToLu() {
        SparseMatrix a =
                SparseMatrix.builder(2, Symmetry.SKEW_SYMMETRIC).add(1, 0, 2).build();
        assertThat(Arak.solve(a, new double[] {-4, 2})).containsExactly(1, 2);
        assertThatIllegalArgumentException()
                .isThrownBy(() ->
                        Arak.analyze(a, Options.builder().method(Method.LDLT).build()))
                .withMessageContaining("2.0 opposite -2.0");
    }

    @Test
    void aChangedPatternIsRefusedByName() {
        SparseMatrix diagonal =
                SparseMatrix.builder(2, 2).add(0, 0, 1).add(1, 1, 1).build();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Arak.analyze(diagonal).factorize(twoByTwo(1, 2, 3, 4)))
                .withMessageContaining("(1, 0) is new");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Arak.analyze(twoByTwo(1, 2, 3, 4)).factorize(diagonal))
                .withMessageContaining("(1, 0) is missing");
    }

    @Test
    void argumentsThatDoNotFitAreRefused() {
        SparseMatrix a = twoByTwo(2, 1, 1, 2);
        Factorization f = Arak.analyze(a).factorize(a);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Arak.analyze(SparseMatrix.builder(2, 3).build()))
                .withMessageContaining("2 by 3");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> f.solve(new double[3]))
                .withMessageContaining("3 rows");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> f.solve(new double[] {1, Double.NaN}))
                .withMessageContaining("NaN");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Options.builder().permutation(new int[] {1, 1}))
                .withMessageContaining("repeats 1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Arak.analyze(
                        a, Options.builder().permutation(new int[] {0}).build()))
                .withMessageContaining("1 entries for 2");
        assertThatIllegalArgumentException().isThrownBy(() -> Options.builder().threads(0));
        assertThatIllegalArgumentException().isThrownBy(() -> Options.builder().pivotThreshold(Double.NaN));
        f.close();
        assertThatIllegalStateException().isThrownBy(() -> f.solve(new double[2]));
    }

    private static SparseMatrix hub(int order) {
        SparseMatrix.Builder builder =
                SparseMatrix.builder(order, Symmetry.SYMMETRIC).add(0, 0, order);
        IntStream.range(1, order).forEach(i -> builder.add(i, 0, 1).add(i, i, 2));
        return builder.build();
    }

    @Test
    void aGivenPermutationDecidesTheFill() {
        SparseMatrix a = hub(100);
        int[] reversed = IntStream.range(0, 100).map(k -> 99 - k).toArray();
        assertThat(Arak.analyze(a, Options.builder().permutation(reversed).build())
                        .factorNonzeros())
                .isEqualTo(199);
        assertThat(Arak.analyze(a, Options.builder().ordering(Ordering.NATURAL).build())
                        .factorNonzeros())
                .isEqualTo(5050);
    }

    @Test
    void aFactorLargerThanTheHeapIsRefusedWithTheSizeNeeded() {
        SparseMatrix a = hub(70_000);
        Analysis analysis =
                Arak.analyze(a, Options.builder().ordering(Ordering.NATURAL).build());
        assertThat(analysis.factorNonzeros()).isEqualTo(70_000L * 70_001 / 2);
        assertThatThrownBy(() -> analysis.factorize(a))
                .hasMessageContaining("the factorization needs")
                .hasMessageContaining("-Xmx")
                .isInstanceOfSatisfying(
                        InsufficientMemoryException.class,
                        e -> assertThat(e.requiredBytes()).isGreaterThan(8 * analysis.factorNonzeros()));
    }

    @Test
    void automaticOrderingDissectsOnlyWhereThatSavesTime() {
        assertThat(Arak.analyze(ModelProblem.LAP2D.generate(40)).ordering()).isEqualTo(Ordering.MINIMUM_DEGREE);
        assertThat(Arak.analyze(ModelProblem.LAP3D.generate(40)).ordering()).isEqualTo(Ordering.NESTED_DISSECTION);
    }

    @Test
    void refactorizationsUseTheSameMemory() {
        SparseMatrix a = ModelProblem.LAP3D.generate(20);
        Analysis analysis = Arak.analyze(a, Options.builder().threads(1).build());
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        long factorBytes = 0;
        // Vectors are objects until the compiler has dealt with them.
        for (int round = 0; round < 500 && least > factorBytes / 10; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            try (Factorization f = analysis.factorize(a)) {
                least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
                factorBytes = f.factorBytes();
            }
        }
        assertThat(least).isLessThanOrEqualTo(factorBytes / 10);
    }

    @Test
    void anOpenFactorizationOutlivesTheNext() {
        Analysis analysis = Arak.analyze(twoByTwo(1, 0, 0, 1));
        analysis.factorize(twoByTwo(1, 0, 0, 1)).close();
        Factorization first = analysis.factorize(twoByTwo(2, 1, 1, 2));
        Factorization second = analysis.factorize(twoByTwo(8, 1, 1, 3));
        assertThat(first.solveUnchecked(DenseMatrix.of(2, 1, new double[] {3, 3}), Transpose.NONE)
                        .realColumn(0))
                .containsExactly(new double[] {1, 1}, within(1e-15));
        assertThat(second.solve(new double[] {9, 4})).containsExactly(new double[] {1, 1}, within(1e-15));
    }

    @Test
    void singularityHiddenByRoundingIsRefusedUnlessAllowed() {
        SparseMatrix a = Systems.of(new double[][] {{0.1, 0.2, 0.3}, {0.4, 0.5, 0.6}, {0.7, 0.8, 0.9}});
        assertThatThrownBy(() -> Arak.solve(a, new double[] {1, 0, 0}))
                .isInstanceOf(SingularMatrixException.class)
                .hasMessageContaining("working precision");
        assertThat(Arak.analyze(a, Options.builder().allowIllConditioned(true).build())
                        .factorize(a)
                        .isIllConditioned())
                .isTrue();
    }

    @Test
    void anOverflowingSolutionIsNoSuccess() {
        SparseMatrix a = twoByTwo(1e-300, 0, 0, 1);
        Factorization f = Arak.analyze(a).factorize(a);
        DenseMatrix b = DenseMatrix.of(2, 1, new double[] {1e300, 1});
        assertThatThrownBy(() -> f.solve(b)).isInstanceOf(InaccurateSolutionException.class);
        assertThatThrownBy(() -> f.solveUnchecked(b, Transpose.NONE)).isInstanceOf(InaccurateSolutionException.class);
    }

    @Test
    void anUnreachableToleranceIsReportedWithTheErrorReached() {
        SparseMatrix a = ModelProblem.CONVDIFF.generate(6);
        Factorization f =
                Arak.analyze(a, Options.builder().tolerance(1e-25).build()).factorize(a);
        assertThatThrownBy(() -> f.solve(Systems.rightHandSides(a.rows(), 1, false)))
                .isInstanceOfSatisfying(
                        InaccurateSolutionException.class,
                        e -> assertThat(e.backwardError()).isBetween(1e-25, 1e-15));
    }

    @Test
    void staticPivotingPerturbsWhereDynamicDelays() {
        SparseMatrix a = ModelProblem.STOKES.generate(5);
        DenseMatrix b = Systems.rightHandSides(a.rows(), 1, false);
        Options.Builder options = Options.builder().matching(Matching.OFF).widestPanel(2);
        Factorization delaying = Arak.analyze(a, options.build()).factorize(a);
        Factorization perturbing =
                Arak.analyze(a, options.staticPivoting(true).build()).factorize(a);
        assertThat(delaying.statistics().delayedPivots()).isPositive();
        assertThat(delaying.perturbedPivots()).isZero();
        assertThat(perturbing.statistics().delayedPivots()).isZero();
        assertThat(perturbing.perturbedPivots()).isPositive();
        assertThat(perturbing.determinant()).isEmpty();
        assertThat(perturbing.inertia()).isEmpty();
        assertThat(Systems.backwardError(a, perturbing.solve(b).x(), b)).isLessThan(1e-14);
    }

    @Test
    void matchingSparesASaddlePointItsDelays() {
        SparseMatrix a = ModelProblem.STOKES.generate(6);
        int[] delayed = Arrays.stream(new Matching[] {Matching.OFF, Matching.ON})
                .mapToInt(matching -> Arak.analyze(
                                a, Options.builder().matching(matching).build())
                        .factorize(a)
                        .statistics()
                        .delayedPivots())
                .toArray();
        assertThat(delayed[1]).isLessThan(delayed[0] / 4);
    }

    /** Equilibrated as they stand, all these spokes would fail the threshold and make one dense block at the hub. */
    @Test
    void scalingSparesSpokesThatAreJustTooWeak() {
        SparseMatrix a = Systems.times(hub(5000), (i, j) -> i != j ? 1 : i == 0 ? 0 : 0.003);
        Factorization f = Arak.analyze(a).factorize(a);
        assertThat(f.statistics().delayedPivots()).isLessThan(50);
        assertThat(f.inertia()).contains(new Inertia(4999, 1));
    }

    @Test
    void aSingleFactorTakesHalfTheMemory() {
        SparseMatrix a = ModelProblem.LAP27.generate(14);
        DenseMatrix b = Systems.rightHandSides(a.rows(), 1, false);
        Factorization single = Arak.analyze(
                        a, Options.builder().precision(Precision.SINGLE).build())
                .factorize(a);
        assertThat(single.factorBytes()).isLessThan(Arak.analyze(a).factorize(a).factorBytes() * 2 / 3);
        assertThat(Systems.backwardError(a, single.solve(b).x(), b)).isBetween(1e-10, 5e-6);
    }
}
