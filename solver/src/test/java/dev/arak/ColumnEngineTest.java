package dev.arak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.testmatrices.ModelProblem;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Old pivots under new values, and the choice of the engine. */
class ColumnEngineTest {
    private static final Options BY_COLUMNS =
            Options.builder().engine(Engine.COLUMN).build();

    @ParameterizedTest
    @EnumSource
    void theSameValuesPassTheirOwnPivotsAndGiveTheSameBits(Systems.Kind kind) throws IOException {
        for (boolean complex : List.of(false, true)) {
            SparseMatrix a = Systems.random(kind, 120, 0.04, complex, new Random(1));
            Analysis analysis = Arak.analyze(
                    a,
                    BY_COLUMNS.toBuilder()
                            .method(kind.method)
                            .pivotThreshold(0.5)
                            .build());
            byte[] first = StoredBytes.of(analysis.factorize(a));
            assertThat(ReportingTest.debugLog(() -> analysis.factorize(a))).isEmpty();
            assertThat(StoredBytes.of(analysis.factorize(a))).isEqualTo(first);
        }
    }

    /** KLU would divide by the old pivot, which has become a thousandth of its column. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void pivotsThatFailNewValuesAreReplaced(boolean symmetric) {
        double below = symmetric ? 1 : 0.5;
        SparseMatrix first = Systems.of(new double[][] {{-2, 1}, {below, 2}});
        Analysis analysis =
                Arak.analyze(first, BY_COLUMNS.toBuilder().scaling(false).build());
        analysis.factorize(first).close();
        SparseMatrix later = Systems.of(new double[][] {{-1e-3, 1}, {below, 1e-3}});
        assertThat(ReportingTest.debugLog(() ->
                        assertThat(analysis.factorize(later).pivotGrowth()).isLessThan(4)))
                .contains("a search for pivots");
        Analysis lenient = analysis.withPivotThreshold(1e-4);
        assertThat(lenient.factorize(later).pivotGrowth()).isGreaterThan(100);
        Factorization loop = analysis.factorize(later);
        assertThat(ReportingTest.debugLog(() -> loop.refactorize(later))).isEmpty();
    }

    @Test
    void theModelGivesChainsToColumnsAndSolidsToPanels() {
        SparseMatrix chain = Systems.chain(50_000);
        Analysis analysis =
                Arak.analyze(chain, Options.builder().cpuModel("arak-cpu").build());
        assertThat(analysis.engine()).isEqualTo(Engine.COLUMN);
        assertThat(analysis.factorize(chain).factorBytes())
                .isLessThanOrEqualTo(48L * chain.rows())
                .isEqualTo(analysis.factorize(chain).statistics().fullRankBytes());
        assertThat(analysis.prediction().seconds()).isBetween(1e-4, 1e-2);
        assertThat(Arrays.stream(analysis.factorDensity(10)).sum() * 5000 * 5000)
                .isCloseTo((double) analysis.factorNonzeros(), within(1e-3));
        assertThat(Arak.analyze(ModelProblem.LAP3D.generate(16)).engine()).isEqualTo(Engine.SUPERNODAL);
        assertThat(Arak.analyze(
                                chain,
                                Options.builder().precision(Precision.MIXED).build())
                        .engine())
                .isEqualTo(Engine.SUPERNODAL);
    }

    @Test
    void whatItCannotDoIsRefusedByName() {
        assertThatThrownBy(
                        () -> BY_COLUMNS.toBuilder().precision(Precision.SINGLE).build())
                .hasMessageContaining("column engine");
        assertThatThrownBy(() -> BY_COLUMNS.toBuilder().lowRank(1e-4).build()).hasMessageContaining("column engine");
        assertThatThrownBy(() -> BY_COLUMNS.toBuilder().staticPivoting(true).build())
                .hasMessageContaining("column engine");
    }

    @ParameterizedTest
    @EnumSource(names = {"COLUMN", "SUPERNODAL"})
    void regularizationKeepsTheSignsAndDelaysNothing(Engine engine) {
        int n = 40;
        SparseMatrix.Builder kkt = SparseMatrix.builder(n + n / 2, Symmetry.SYMMETRIC);
        for (int i = 0; i < n; i++) {
            kkt.add(i, i, Math.pow(10, i % 5 - 2)).add(n + i / 2, i, 1 + i % 3).add(n + i / 2, n + i / 2, 0);
        }
        SparseMatrix a = kkt.build();
        int[] signs = IntStream.range(0, a.rows()).map(i -> i < n ? 1 : -1).toArray();
        int[] constraintsFirst =
                IntStream.range(0, a.rows()).map(i -> a.rows() - 1 - i).toArray();
        Factorization f = Arak.analyze(
                        a,
                        Options.builder()
                                .engine(engine)
                                .permutation(constraintsFirst)
                                .regularization(signs, 1e-13, 1e-7)
                                .build())
                .factorize(a);
        assertThat(List.of(
                        f.perturbedPivots(),
                        f.statistics().delayedPivots(),
                        f.statistics().twoByTwoPivots()))
                .containsExactly(n / 2, 0, 0);
        assertThat(f.inertia()).contains(new Inertia(n, n / 2));
        DenseMatrix b = Systems.rightHandSides(a.rows(), 2, false);
        assertThat(Systems.backwardError(a, f.solve(b).x(), b)).isLessThan(1e-14);
    }
}
