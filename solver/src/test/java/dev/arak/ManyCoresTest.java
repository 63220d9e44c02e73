package dev.arak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.factor.Ownership;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseLayout;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.solver.supernodal.SweepPlan;
import dev.arak.testmatrices.ModelProblem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is shared among threads only when a problem is large. */
class ManyCoresTest {
    private static Options.Builder on(int threads) {
        return Options.builder().threads(threads).cpuOnly().engine(Engine.SUPERNODAL);
    }

    private static PanelLayout layout(Analysis analysis) {
        return Systems.plan(analysis).structure().layout();
    }

    @ParameterizedTest
    @CsvSource({"LAP2D, 330", "ELASTICITY, 17", "TETRA, 40000", "STOKES, 24", "CONVDIFF, 40"})
    void theAnalysisIsTheSameOnAnyNumberOfThreads(ModelProblem kind, int size) {
        SparseMatrix a = kind.generate(size);
        Analysis serial = Arak.analyze(a, on(1).build());
        for (int threads : new int[] {2, 16}) {
            Analysis shared = Arak.analyze(a, on(threads).build());
            assertThat(Systems.plan(shared).structure().order())
                    .isEqualTo(Systems.plan(serial).structure().order());
            assertThat(layout(shared).rows()).isEqualTo(layout(serial).rows());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "LAP27, 27, DOUBLE, 0",
        "LAP27, 27, MIXED, 0",
        "LAP27, 27, DOUBLE, 1e-12",
        "CONVDIFF, 34, DOUBLE, 0",
        "HELMHOLTZ, 34, DOUBLE, 0",
        "STOKES, 17, DOUBLE, 0"
    })
    void splitPanelsSolveRightlyAndAlikeOnAnyNumberOfThreads(
            ModelProblem kind, int size, Precision precision, double lowRank) {
        SparseMatrix a = kind.generate(size);
        Analysis analysis =
                Arak.analyze(a, on(1).precision(precision).lowRank(lowRank).build());
        assertThat(new SweepPlan(layout(analysis), Ownership.WHOLE).tiles()).isPositive();
        try (Factorization serial = analysis.factorize(a);
                Factorization shared = Arak.analyze(
                                a, on(9).precision(precision).lowRank(lowRank).build())
                        .factorize(a)) {
            for (int columns : new int[] {1, 5}) {
                DenseMatrix b = Systems.rightHandSides(a.rows(), columns, a.isComplex());
                for (Transpose transpose : List.of(Transpose.NONE, Transpose.CONJUGATE)) {
                    DenseMatrix x = shared.solveUnchecked(b, transpose);
                    assertThat(x).isEqualTo(serial.solveUnchecked(b, transpose));
                    assertThat(Systems.backwardError(Systems.transposed(a, transpose), x, b))
                            .isLessThan(precision == Precision.MIXED ? 1e-5 : 1e-11);
                }
                Solution checked = shared.solve(b);
                assertThat(checked.x()).isEqualTo(serial.solve(b).x());
                assertThat(Systems.backwardError(a, checked.x(), b)).isLessThan(1e-14);
            }
        }
    }

    @Test
    void aWrongRowIsSeenInAnyPieceOfTheResidual() {
        SparseMatrix a = Systems.chain(60_000);
        DenseMatrix b = Systems.rightHandSides(a.rows(), 1, false);
        for (int wrong : new int[] {0, 16_383, 16_384, 59_999}) {
            SparseMatrix changed = Systems.times(a, (row, column) -> row == wrong && column == wrong ? 1.001 : 1);
            try (Factorization f = Arak.analyze(a, on(4).build()).factorize(a)) {
                Solution solution = f.solveChanged(changed, b);
                assertThat(solution.refinementSteps()).isPositive();
                assertThat(Systems.backwardError(changed, solution.x(), b)).isLessThan(1e-14);
            }
        }
    }

    @Test
    void newValuesAreSummedAndRefusedAsOnOneThread() {
        int order = 150_000;
        int[] rows = IntStream.range(0, 4 * order - 4).map(k -> k / 4 + k % 2).toArray();
        int[] columns =
                IntStream.range(0, rows.length).map(k -> k / 4 + k / 2 % 2).toArray();
        SparseLayout layout = SparseLayout.ofTriplets(order, Symmetry.SYMMETRIC, rows, columns, rows.length, 0);
        double[] values = IntStream.range(0, rows.length)
                .mapToDouble(k -> rows[k] == columns[k] ? 2 : -1)
                .toArray();
        DenseMatrix b = Systems.rightHandSides(order, 1, false);
        try (Factorization f =
                Arak.analyze(layout.matrix(values), on(6).build()).factorize(layout.matrix(values))) {
            f.refactorize(layout, values);
            Arrays.setAll(values, k -> rows[k] == columns[k] ? 2 + k % 7 / 7.0 : -1);
            f.refactorize(layout, values);
            SparseMatrix taken = layout.matrix(values);
            assertThat(Systems.backwardError(taken, f.solve(b).x(), b)).isLessThan(1e-14);

            values[400_000] = Double.NaN;
            values[1] = -2;
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> f.refactorize(layout, values))
                    .withMessage(catchThrowable(() -> layout.matrix(values)).getMessage());
            assertThat(Systems.backwardError(taken, f.solve(b).x(), b)).isLessThan(1e-14);
        }
    }

    @Test
    void aPredictionIsHeldToTheBandwidthThatTheCoresShare(@TempDir Path folder) throws IOException {
        String embedded =
                Files.readString(Path.of("../models/src/main/resources/dev/arak/models/internal/arak-cpu.model"));
        Path slow = Files.writeString(
                folder.resolve("slow.model"),
                embedded.replace("memory-bytes-per-second = 4e10", "memory-bytes-per-second = 1e6"));
        SparseMatrix a = ModelProblem.LAP2D.generate(200);
        Analysis analysis = Arak.analyze(a, on(2).cpuModel(slow.toString()).build());
        assertThat(analysis.prediction().seconds()).isGreaterThan(Double.BYTES * analysis.factorNonzeros() / 1e6);
        assertThat(Arak.analyze(a, on(2).build()).prediction().seconds()).isLessThan(1);
    }
}
