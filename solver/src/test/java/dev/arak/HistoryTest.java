package dev.arak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.testmatrices.ModelProblem;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What an analysis and a factorization keep of earlier values, and what they must not. */
class HistoryTest {
    /** Makes factorizations, and counts the factors that they take. */
    private static final class Counting {
        final Analysis analysis;
        int factors;

        Counting(SparseMatrix a, Options.Builder options) {
            analysis = Arak.analyze(
                    a,
                    options.cpuOnly()
                            .progress(share -> factors += share == 1 ? 1 : 0)
                            .build());
        }
    }

    private static SparseMatrix shifted(double diagonal) {
        return Systems.times(ModelProblem.LAP2D.generate(7), (i, j) -> i == j ? diagonal / 4 : 1);
    }

    private static SparseMatrix redrawn(SparseMatrix a, long seed) {
        Random random = new Random(seed);
        return Systems.times(a, (i, j) -> random.nextGaussian() * Math.pow(10, random.nextInt(6)));
    }

    private static Options.Builder on(Engine engine) {
        return Options.builder().engine(engine);
    }

    private static void assertHasHalves(Factorization f) {
        DenseMatrix b = Systems.rightHandSides(f.matrix().rows(), 1, false);
        DenseMatrix x = f.solveHalf(f.solveHalf(b, Transpose.NONE), Transpose.CONJUGATE);
        assertThat(Systems.backwardError(f.matrix(), x, b)).isLessThan(1e-14);
        assertThat(f.method()).isEqualTo(Method.CHOLESKY);
    }

    @ParameterizedTest
    @EnumSource
    void aFactorDependsOnItsAnalysisAndItsValuesAlone(Engine engine) throws IOException {
        SparseMatrix general = Systems.random(Systems.Kind.GENERAL, 60, 0.05, false, new Random(1));
        List<List<SparseMatrix>> families = List.of(
                List.of(general, redrawn(general, 1), redrawn(general, 2), Systems.times(general, (i, j) -> 1.01)),
                List.of(shifted(4.5), shifted(1.7), shifted(-0.3), shifted(2.1), shifted(400)));
        for (List<SparseMatrix> values : families) {
            for (SparseMatrix analyzed : values) {
                Analysis used = Arak.analyze(analyzed, on(engine).build());
                Prediction promised = used.prediction();
                for (int turn = 0; turn < 2 * values.size(); turn++) {
                    SparseMatrix a = values.get(turn * 3 % values.size());
                    try (Factorization f = used.factorize(a)) {
                        assertThat(StoredBytes.of(f))
                                .isEqualTo(StoredBytes.of(
                                        Arak.analyze(analyzed, used.options()).factorize(a)));
                    }
                }
                assertThat(used.prediction()).isEqualTo(promised);
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SUPERNODAL", "COLUMN"})
    void aLoopOverFactorizeStartsFromWhatTheAnalyzedValuesNeed(Engine engine) {
        List<SparseMatrix> hard = List.of(
                shifted(1.7),
                Systems.random(Systems.Kind.GENERAL, 60, 0.05, false, new Random(1)),
                Traps.sparse(TrustTest.minor(32, 1023)));
        for (SparseMatrix a : hard) {
            Counting loop = new Counting(a, on(engine));
            loop.analysis.factorize(Systems.times(a, (i, j) -> 1.01)).close();
            loop.factors = 0;
            assertThat(ReportingTest.debugLog(() -> loop.analysis.factorize(Systems.times(a, (i, j) -> 1.02))))
                    .isEmpty();
            assertThat(loop.factors).isOne();
        }
    }

    @Test
    void definiteValuesInPanelsCostNoFactorOfTheAnalyzedOnes() {
        Counting once = new Counting(shifted(5), on(Engine.SUPERNODAL));
        once.analysis.factorize(shifted(6)).close();
        assertThat(once.factors).isOne();
    }

    @Test
    void singularAnalyzedValuesTeachNothing() {
        Analysis analysis = Arak.analyze(Systems.of(new double[][] {{1, 3}, {2, 6}}));
        assertThat(analysis.factorize(Systems.of(new double[][] {{1, 3}, {2, 5}}))
                        .solve(new double[] {4, 7}))
                .containsExactly(new double[] {1, 1}, within(1e-14));
    }

    @ParameterizedTest
    @EnumSource(names = {"SUPERNODAL", "COLUMN"})
    void definiteValuesHaveHalvesWhateverCameBefore(Engine engine) throws IOException {
        for (double analyzed : new double[] {5, 1.7}) {
            Analysis analysis = Arak.analyze(shifted(analyzed), on(engine).build());
            Factorization f = analysis.factorize(shifted(1.7));
            assertHasHalves(analysis.factorize(shifted(5)));
            f.refactorize(shifted(3.5));
            f.refactorize(shifted(3.55));
            assertThatIllegalStateException().isThrownBy(() -> assertHasHalves(f));
            f.refactorize(shifted(4.1));
            assertThat(f.method()).as("the step stays in place").isEqualTo(Method.LDLT);
            assertHasHalves(StoredBytes.load(StoredBytes.of(f)));
            assertHasHalves(f);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SUPERNODAL", "COLUMN"})
    void aStepWhoseValuesGainASymmetryIsStoredAndHasAnInertia(Engine engine) throws IOException {
        SparseMatrix real = Systems.of(new double[][] {{4, 1}, {2, 4}});
        double[] symmetric = {4, 1, 1, 4};
        Map<SparseMatrix, SparseMatrix> steps = Map.of(
                real,
                real.withValues(symmetric),
                real.withValues(symmetric, new double[] {0, 1, -1, 0}),
                real.withValues(symmetric, new double[4]));
        for (Map.Entry<SparseMatrix, SparseMatrix> step : steps.entrySet()) {
            Factorization f = Arak.analyze(step.getKey(), on(engine).build()).factorize(step.getKey());
            Method first = f.method();
            f.refactorize(step.getKey());
            f.refactorize(step.getValue());
            Factorization loaded = StoredBytes.load(StoredBytes.of(f));
            assertThat(loaded.method()).isEqualTo(first);
            DenseMatrix b = Systems.rightHandSides(2, 1, true);
            assertThat(loaded.solveUnchecked(b, Transpose.PLAIN)).isEqualTo(f.solveUnchecked(b, Transpose.PLAIN));
            assertThat(List.of(f.inertia(), loaded.inertia())).containsOnly(Optional.of(new Inertia(2, 0)));
        }
    }

    @Test
    void realPivotsDoNotServeHermitianValues() {
        SparseMatrix real = Systems.random(Systems.Kind.DEFINITE, 30, 0.2, false, new Random(1))
                .expanded();
        double[] skew = new double[real.storedEntries()];
        for (int column = 0; column < real.columns(); column++) {
            for (int entry = real.columnStart(column); entry < real.columnStart(column + 1); entry++) {
                skew[entry] = Integer.signum(real.rowIndex(entry) - column);
            }
        }
        SparseMatrix hermitian = real.withValues(real.realValues(), skew);
        Analysis analysis = Arak.analyze(real, on(Engine.COLUMN).build());
        analysis.factorize(real).close();
        DenseMatrix b = Systems.rightHandSides(30, 1, true);
        assertThat(Systems.backwardError(
                        hermitian, analysis.factorize(hermitian).solveUnchecked(b, Transpose.NONE), b))
                .isLessThan(1e-14);
    }

    @Test
    void anotherPatternLeavesTheOldFactor() {
        Factorization f = Arak.analyze(shifted(5)).factorize(shifted(5));
        f.refactorize(shifted(6));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> f.refactorize(shifted(7).expanded()))
                .withMessageContaining("GENERAL");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> f.refactorize(Systems.chain(3)))
                .withMessageContaining("3 by 3");
        assertThat(f.matrix()).isEqualTo(shifted(6));
        assertHasHalves(f);
    }

    @Test
    void theAnalysissOwnOrderKeepsTheBlockTriangularForm() {
        SparseMatrix a = Systems.blockTriangular(
                false, new Random(1), IntStream.range(0, 60).map(k -> 1 + k % 2).toArray());
        Analysis first = Arak.analyze(a);
        Analysis again = Arak.analyze(
                a, Options.builder().permutation(first.permutation()).build());
        assertThat(again.factorNonzeros()).isEqualTo(first.factorNonzeros());
        DenseMatrix b = Systems.rightHandSides(a.rows(), 1, false);
        assertThat(Systems.backwardError(a, again.factorize(a).solve(b).x(), b)).isLessThan(1e-14);
    }
}
