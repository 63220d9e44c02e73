package dev.arak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.io.StoredHeader;
import dev.arak.testmatrices.ModelProblem;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class StoredFactorTest {
    @TempDir
    Path folder;

    private static Options.Builder options() {
        return Options.builder().cpuOnly();
    }

    private static Factorization factorize(SparseMatrix a, Options.Builder options) {
        return Arak.analyze(a, options.build()).factorize(a);
    }

    /** Returns the loaded factor, which has given the bits of the fresh one in everything. */
    private static Factorization assertSurvives(Factorization fresh) throws IOException {
        byte[] file = StoredBytes.of(fresh);
        Factorization loaded =
                Arak.load(new ByteArrayInputStream(file), options().build());
        assertThat(StoredBytes.of(loaded)).as("saved again").isEqualTo(file);
        assertThat(facts(loaded)).isEqualTo(facts(fresh));
        for (Transpose transpose : Transpose.values()) {
            DenseMatrix b = Systems.rightHandSides(
                    fresh.matrix().rows(), transpose == Transpose.PLAIN ? 5 : 1, transpose == Transpose.CONJUGATE);
            assertThat(StoredBytes.numbers(loaded.solveUnchecked(b, transpose)))
                    .isEqualTo(StoredBytes.numbers(fresh.solveUnchecked(b, transpose)));
            assertThat(StoredBytes.numbers(loaded.solve(b, transpose).x()))
                    .isEqualTo(StoredBytes.numbers(fresh.solve(b, transpose).x()));
        }
        assertThat(loaded.conditionEstimate()).isEqualTo(fresh.conditionEstimate());
        return loaded;
    }

    private static List<Object> facts(Factorization f) {
        return List.of(
                f.toString(),
                f.determinant().toString(),
                f.inertia(),
                f.isApproximate(),
                f.statistics().fullRankBytes(),
                f.statistics().savedOperations(),
                f.statistics().operations(),
                f.analysis().toString(),
                f.analysis().options().toString());
    }

    @ParameterizedTest
    @EnumSource
    void soDoesAFactorByColumns(Systems.Kind kind) throws IOException {
        for (boolean complex : List.of(false, true)) {
            Factorization loaded = assertSurvives(factorize(
                    Systems.random(kind, 60, 0.05, complex, new Random(1)),
                    options().method(kind.method).engine(Engine.COLUMN)));
            assertThat(loaded.statistics().twoByTwoPivots() > 0).isEqualTo(kind.method == Method.LDLT);
        }
    }

    @ParameterizedTest
    @EnumSource
    void andOneInBlocks(Engine engine) throws IOException {
        SparseMatrix a = Systems.blockTriangular(true, new Random(1), 1, 7, 2, 1);
        Factorization loaded = assertSurvives(factorize(a, options().engine(engine)));
        assertThat(StoredBytes.of(loaded.analysis().factorize(a))).isEqualTo(StoredBytes.of(loaded));
    }

    @ParameterizedTest
    @EnumSource
    void everyMethodArithmeticAndPrecisionGivesTheSameBits(Systems.Kind kind) throws IOException {
        int delayed = 0;
        int pairs = 0;
        for (Precision precision : Precision.values()) {
            for (boolean complex : List.of(false, true)) {
                SparseMatrix a = Systems.random(kind, 90, 0.03, complex, new Random(3));
                Factorization loaded = assertSurvives(factorize(
                        a,
                        options()
                                .method(kind.method)
                                .precision(precision)
                                .matching(Matching.OFF)
                                .widestPanel(16)));
                delayed += loaded.statistics().delayedPivots();
                pairs += loaded.statistics().twoByTwoPivots();
            }
        }
        assertThat(delayed > 0).isEqualTo(!kind.dominant);
        assertThat(pairs > 0).isEqualTo(kind.method == Method.LDLT);
    }

    @ParameterizedTest
    @CsvSource({"LAP3D, DOUBLE", "CONVDIFF, MIXED", "HELMHOLTZ, DOUBLE"})
    void lowRankBlocksAreStoredAsSuch(ModelProblem kind, Precision precision) throws IOException {
        Factorization fresh = factorize(
                kind.generate(18),
                options()
                        .ordering(Ordering.NESTED_DISSECTION)
                        .precision(precision)
                        .lowRank(1e-3));
        assertThat(fresh.statistics().savedOperations()).isNotZero();
        assertThat(StoredBytes.load(StoredBytes.of(fresh)).factorBytes())
                .isLessThan(fresh.statistics().fullRankBytes());
        assertSurvives(fresh);
    }

    @Test
    void permutedRowsPerturbedPivotsAndTheSmallestOrdersSurvive() throws IOException {
        SparseMatrix a = Systems.random(Systems.Kind.GENERAL, 60, 0.05, false, new Random(1));
        assertThat(assertSurvives(factorize(a, options().matching(Matching.ON)))
                        .analysis()
                        .analyzed
                        .symbolic
                        .outline()
                        .permutesRows())
                .isTrue();
        assertThat(assertSurvives(factorize(
                                Systems.of(new double[][] {{0, 1}, {2, 0}}),
                                options()
                                        .matching(Matching.OFF)
                                        .staticPivoting(true)
                                        .widestPanel(1)))
                        .perturbedPivots())
                .isPositive();
        assertSurvives(factorize(SparseMatrix.builder(0, 0).build(), options()));
        assertThat(assertSurvives(factorize(
                                Systems.of(new double[][] {{1, 2}, {2, 1}}),
                                options().permutation(new int[] {1, 0})))
                        .method())
                .isEqualTo(Method.LDLT);
    }

    @Test
    void aLoadedFactorTightensAndItsAnalysisFactorizesAgain() throws IOException {
        SparseMatrix a = ModelProblem.HELMHOLTZ.generate(18);
        Factorization fresh =
                factorize(a, options().ordering(Ordering.NESTED_DISSECTION).lowRank(0.9));
        assertThat(fresh.discardedFactors()).isZero();
        Factorization loaded = assertSurvives(fresh);
        assertThat(loaded.discardedFactors()).isPositive();
        assertThat(assertSurvives(loaded).trace()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"LAP3D", "CONVDIFF", "STOKES"})
    void aLoadedAnalysisMakesTheSameFactorsOnAnyThreads(ModelProblem kind) throws IOException {
        SparseMatrix a = kind.generate(12);
        Analysis fresh = Arak.analyze(a, options().threads(1).build());
        fresh.save(folder.resolve("plan"));
        Analysis loaded =
                Arak.loadAnalysis(folder.resolve("plan"), options().threads(3).build());
        assertThat(loaded.permutation()).isEqualTo(fresh.permutation());
        assertThat(loaded.predictedTrace()).anyMatch(task -> task.worker() > 0);
        SparseMatrix later = Systems.times(a, (i, j) -> i == j ? 1.25 : 1);
        assertThat(StoredBytes.of(loaded.factorize(later))).isEqualTo(StoredBytes.of(fresh.factorize(later)));
    }

    @Test
    void optionsThatShapeTheFactorAreTheStoredOnes() throws IOException {
        Path file = folder.resolve("a.arak.gz");
        factorize(
                        ModelProblem.LAP3D.generate(4),
                        options().precision(Precision.MIXED).tolerance(1e-9))
                .save(file);
        Options adopted =
                Arak.load(file, options().threads(3).build()).analysis().options();
        assertThat(adopted)
                .hasToString(
                        "Options[method=AUTO, ordering=AUTO, precision=MIXED, threads=3, tolerance=1.0E-9, cpuOnly=true]");
        assertThat(Arak.load(
                                file,
                                options()
                                        .precision(Precision.MIXED)
                                        .tolerance(1e-13)
                                        .build())
                        .solve(Systems.rightHandSides(64, 1, false))
                        .tolerance())
                .isEqualTo(1e-13);
        assertThatThrownBy(() ->
                        Arak.load(file, options().precision(Precision.SINGLE).build()))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("precision", "MIXED", "SINGLE");
    }

    @Test
    void aStreamMayHoldSeveralAndIsLeftJustAfterEach() throws IOException {
        Factorization fresh = factorize(ModelProblem.LAP3D.generate(14), options());
        var out = new ByteArrayOutputStream();
        fresh.save(out);
        fresh.analysis().save(out);
        out.write(7);
        var in = new BufferedInputStream(new ByteArrayInputStream(out.toByteArray()));
        assertThat(StoredHeader.peek(in)).isTrue();
        assertThat(Arak.load(in)).hasToString(fresh.toString());
        assertThat(Arak.loadAnalysis(in)).hasToString(fresh.analysis().toString());
        assertThat(StoredHeader.peek(in)).isFalse();
        assertThat(in.readAllBytes()).containsExactly(7);
    }

    @Test
    void aSaveThatFailsLeavesTheEarlierFile() throws IOException {
        Path file = Files.writeString(folder.resolve("a.arak"), "earlier");
        Factorization fresh = factorize(ModelProblem.LAP3D.generate(4), options());
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> fresh.save(file)).isInstanceOfAny(IOException.class, CancellationException.class);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
        fresh.close();
        assertThatThrownBy(() -> fresh.save(file)).isInstanceOf(IllegalStateException.class);
        assertThat(file).hasContent("earlier");
        assertThat(folder.toFile().list()).hasSize(1);
    }

    @Test
    void savingAndLoadingMakeNoSecondCopy() throws IOException {
        Factorization fresh = factorize(ModelProblem.LAP3D.generate(30), options());
        Path file = folder.resolve("a.arak");
        long start = allocated();
        fresh.save(file);
        assertThat(allocated() - start).isLessThan(fresh.factorBytes() / 8);
        start = allocated();
        Factorization loaded = Arak.load(file);
        assertThat(allocated() - start).isBetween(loaded.factorBytes(), Files.size(file) * 5 / 4);
    }

    static long allocated() {
        return ((com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean()).getCurrentThreadAllocatedBytes();
    }
}
