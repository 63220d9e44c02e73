package dev.arak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.testmatrices.ModelProblem;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.assertj.core.util.DoubleComparator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Structures whose factors are small only if the plan sees through them. */
class ShapeTest {
    private static Factorization solved(Analysis analysis, SparseMatrix a) {
        Factorization f = analysis.factorize(a);
        for (Transpose transpose : Transpose.values()) {
            DenseMatrix b = Systems.rightHandSides(
                    a.rows(), transpose == Transpose.NONE ? 1 : 4, transpose == Transpose.CONJUGATE);
            assertThat(Systems.backwardError(
                            Systems.transposed(a, transpose),
                            f.solve(b, transpose).x(),
                            b))
                    .isLessThan(1e-14);
        }
        return f;
    }

    @ParameterizedTest
    @EnumSource
    void aTriangleHasNoFill(Engine engine) {
        Random random = new Random(1);
        SparseMatrix.Builder builder = SparseMatrix.builder(5000, 5000).add(0, 0, 4);
        for (int i = 1; i < 5000; i++) {
            builder.add(i, i, 4).add(i, random.nextInt(i), 0.5).add(i, random.nextInt(i), 0.5);
        }
        SparseMatrix a = builder.build();
        assertThat(solved(Arak.analyze(a, Options.builder().engine(engine).build()), a)
                        .factorBytes())
                .isLessThan(30L * a.storedEntries());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void wideBlocksGoToPanelsAndTheOthersToColumns(boolean complex) {
        SparseMatrix a = Systems.blockTriangular(complex, new Random(2), 1, 1, 9, 2, 1, 8, 8, 1);
        List<Double> shares = new ArrayList<>();
        Factorization f =
                solved(Arak.analyze(a, Options.builder().progress(shares::add).build()), a);
        assertThat(f.trace())
                .filteredOn(task -> task.kernel().equals("columns"))
                .hasSize(3)
                .hasSizeLessThan(f.trace().size());
        assertThat(shares).isSorted().endsWith(1.0);
        Factorization whole = solved(
                Arak.analyze(
                        a,
                        Options.builder()
                                .ordering(Ordering.NATURAL)
                                .engine(Engine.SUPERNODAL)
                                .build()),
                a);
        assertThat(f.determinant().orElseThrow())
                .usingRecursiveComparison()
                .withComparatorForType(new DoubleComparator(1e-8), Double.class)
                .isEqualTo(whole.determinant().orElseThrow());
        assertThat(solved(
                                Arak.analyze(
                                        a,
                                        Options.builder()
                                                .precision(Precision.MIXED)
                                                .build()),
                                a)
                        .precision())
                .isEqualTo(Precision.MIXED);
    }

    @ParameterizedTest
    @EnumSource
    void delaysDoNotFillTheRoot(Engine engine) {
        SparseMatrix a = MemoryTest.delaying(20_000);
        Factorization f =
                solved(Arak.analyze(a, Options.builder().engine(engine).build()), a);
        assertThat(f.inertia()).contains(new Inertia(20_000, 1));
        assertThat(f.repairs()).containsExactly(Repair.RELAXED_THRESHOLD);
        assertThat(f.factorBytes()).isLessThan(300L * a.rows());
    }

    @Test
    void aFactorThatMustFillMovesToPanels() {
        SparseMatrix a = MemoryTest.delaying(2000);
        Analysis analysis =
                Arak.analyze(a, Options.builder().pivotThreshold(0.1).build());
        assertThat(analysis.engine()).isEqualTo(Engine.COLUMN);
        Factorization f = solved(analysis, a);
        assertThat(f.statistics().delayedPivots()).isGreaterThan(900);
        assertThat(f.analysis().engine()).isEqualTo(Engine.SUPERNODAL);
        assertThat(analysis.engine()).isEqualTo(Engine.COLUMN);
        assertThat(ReportingTest.debugLog(() -> analysis.factorize(Systems.times(a, (i, j) -> 1.5))))
                .doesNotContain("fall-back");
    }

    @Test
    void aLargeMeshIsDissectedAtOnceButABandIsNot() {
        assertThat(ReportingTest.debugLog(() -> Arak.analyze(ModelProblem.LAP2D.generate(230))))
                .contains("NESTED_DISSECTION, since the graph is a large mesh");
        SparseMatrix.Builder band = SparseMatrix.builder(50_000, Symmetry.SYMMETRIC);
        for (int i = 0; i < 50_000; i++) {
            for (int j = Math.max(0, i - 4); j <= i; j++) {
                band.add(i, j, i == j ? 9 : -1);
            }
        }
        assertThat(Arak.analyze(band.build()).ordering()).isEqualTo(Ordering.MINIMUM_DEGREE);
    }

    @Test
    void moreFactorizationsBuyABetterOrdering() {
        SparseMatrix a = ModelProblem.LAP3D.generate(14);
        assertThat(Arak.analyze(a, Options.builder().expectedFactorizations(1).build())
                        .ordering())
                .isEqualTo(Ordering.MINIMUM_DEGREE);
        assertThat(Arak.analyze(
                                a,
                                Options.builder().expectedFactorizations(1000).build())
                        .ordering())
                .isEqualTo(Ordering.NESTED_DISSECTION);
    }

    @Test
    void placeholdersDoNotSpoilTheMatching() {
        SparseMatrix a = Systems.blockTriangular(false, new Random(3), 10);
        Analysis blind = Arak.analyze(Systems.times(a, (i, j) -> 0));
        long planned = blind.factorNonzeros();
        Factorization f = solved(blind, a);
        assertThat(f.factorBytes()).isEqualTo(Arak.analyze(a).factorize(a).factorBytes());
        assertThat(f.analysis().factorNonzeros()).isLessThan(planned / 2);
        assertThat(blind.factorNonzeros()).isEqualTo(planned);
        assertThat(ReportingTest.debugLog(() -> solved(blind, Systems.times(a, (i, j) -> 3))))
                .as("the same matching needs no second ordering")
                .contains("a new analysis")
                .doesNotContain("ordering:");
        assertThat(ReportingTest.debugLog(() -> f.refactorize(a))).isEmpty();
    }

    @Test
    void ignoredZerosCostNothingUntilTheyAreFilled() {
        SparseMatrix grid = ModelProblem.LAP2D.generate(30);
        Random random = new Random(4);
        SparseMatrix.Builder builder = SparseMatrix.builder(grid.rows(), Symmetry.SYMMETRIC);
        IntStream.range(1, grid.rows()).forEach(i -> builder.add(i, random.nextInt(i), 1e-6));
        SparseMatrix scattered = builder.build();
        Analysis analysis = Arak.analyze(
                grid.plus(0, scattered), Options.builder().ignoreZeros(true).build());
        solved(analysis, grid.plus(0, scattered));
        assertThat(analysis.factorNonzeros()).isEqualTo(Arak.analyze(grid).factorNonzeros());
        assertThat(solved(analysis, grid.plus(1, scattered)).analysis().factorNonzeros())
                .isGreaterThan(2 * Arak.analyze(grid).factorNonzeros());
    }
}
