package dev.arak.solver.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arak.Method;
import dev.arak.Options;
import dev.arak.Precision;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RecoveryTest {
    private static List<Strategy> chain(Method method, Options options, Diagnosis diagnosis) {
        return Stream.iterate(
                        Optional.of(Strategy.usual(method, options)),
                        Optional::isPresent,
                        failed -> Recovery.next(failed.orElseThrow(), diagnosis, options))
                .limit(10)
                .map(Optional::orElseThrow)
                .toList();
    }

    @Test
    void repairsGoFromTheCheapestToTheDearest() {
        Options options = Options.builder().staticPivoting(true).build();
        assertThat(chain(Method.LU, options, Diagnosis.MISSCALED))
                .map(strategy -> List.of(strategy.mild(), strategy.perturbs(), strategy.threshold(), strategy.rook()))
                .containsExactly(
                        List.of(false, true, 0.01, false),
                        List.of(true, true, 0.01, false),
                        List.of(true, false, 0.01, false),
                        List.of(true, false, 0.1, false),
                        List.of(true, false, 0.1, true),
                        List.of(true, false, 0.5, true));
        assertThat(chain(Method.LDLT, Options.defaults(), Diagnosis.UNSTABLE))
                .map(Strategy::threshold)
                .containsExactly(0.01, 0.1, 0.5);
    }

    @Test
    void theThirdFactorIsExact() {
        Options options = Options.builder()
                .precision(Precision.MIXED)
                .lowRank(0.01)
                .method(Method.CHOLESKY)
                .build();
        assertThat(chain(Method.CHOLESKY, options, Diagnosis.INDEFINITE))
                .map(strategy -> List.of(strategy.precision(), strategy.lowRank()))
                .containsExactly(
                        List.of(Precision.MIXED, 0.01),
                        List.of(Precision.MIXED, 0.01 * 1e-3),
                        List.of(Precision.DOUBLE, 0.0));
    }

    @Test
    void onlyTheDefaultThresholdIsRelaxedAndRegularizationIsNotRepaired() {
        assertThat(chain(Method.LU, Options.defaults(), Diagnosis.OVERGROWN))
                .map(Strategy::fill)
                .containsExactly(Strategy.Fill.WATCHED, Strategy.Fill.RELAXED);
        assertThat(chain(Method.LU, Options.builder().pivotThreshold(0.02).build(), Diagnosis.OVERGROWN))
                .hasSize(1);
        assertThat(chain(
                        Method.LDLT,
                        Options.builder().regularization(new int[] {1}, 0, 1).build(),
                        Diagnosis.UNSTABLE))
                .hasSize(1);
    }
}
