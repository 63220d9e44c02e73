package dev.arak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.testmatrices.ModelProblem;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ApproximationTest {
    private static Options.Builder options(Precision precision, double lowRank) {
        return Options.builder()
                .cpuOnly()
                .ordering(Ordering.NESTED_DISSECTION)
                .precision(precision)
                .lowRank(lowRank);
    }

    private static Factorization factorize(SparseMatrix a, Options.Builder options) {
        return Arak.analyze(a, options.build()).factorize(a);
    }

    /** The Laplacian of a cube with no boundary condition, which is singular, plus a shift. */
    private static SparseMatrix floating(int side, double shift) {
        SparseMatrix grid = ModelProblem.LAP3D.generate(side);
        SparseMatrix.Builder builder = SparseMatrix.builder(grid.rows(), Symmetry.SYMMETRIC);
        for (int j = 0; j < grid.columns(); j++) {
            builder.add(j, j, shift);
            for (int entry = grid.columnStart(j) + 1; entry < grid.columnStart(j + 1); entry++) {
                int i = grid.rowIndex(entry);
                double weight = 1 + (i + j) % 7 / 8.0;
                builder.add(i, j, -weight).add(i, i, weight).add(j, j, weight);
            }
        }
        return builder.build();
    }

    @ParameterizedTest
    @EnumSource(names = {"LAP3D", "CONVDIFF", "HELMHOLTZ", "STOKES"})
    void aMixedFactorAnswersInDoubleButGivesNoDeterminant(ModelProblem kind) {
        SparseMatrix a = kind.generate(8);
        DenseMatrix b = Systems.rightHandSides(a.rows(), 5, a.isComplex());
        Factorization f = factorize(a, options(Precision.MIXED, 0));
        Solution solution = f.solve(b);
        assertThat(Systems.backwardError(a, solution.x(), b)).isLessThan(1e-14);
        assertThat(solution.refinementSteps()).isBetween(1, 4);
        assertThat(f.isIllConditioned()).isFalse();
        assertThat(f.precision()).isEqualTo(Precision.MIXED);
        assertThat(f.determinant()).isEmpty();
        assertThat(f.inertia()).isEmpty();
    }

    @Test
    void aMixedFactorThatStallsIsMadeAgainInDouble() {
        // Single precision sees the identity less a rounding error where the small eigenvalues are.
        SparseMatrix.Builder builder = SparseMatrix.builder(400, Symmetry.SYMMETRIC);
        IntStream.range(0, 200)
                .forEach(k -> builder.add(2 * k, 2 * k, 1)
                        .add(2 * k + 1, 2 * k, 1)
                        .add(2 * k + 1, 2 * k + 1, 1 + 0x1p-23 * (1 + Math.sin(k) / 2.1))
                        .add(2 * k + 1, 2 * k, 0x1p-24 * Math.abs(Math.cos(k)) * 0.99));
        SparseMatrix a = builder.build();
        DenseMatrix b = Systems.rightHandSides(400, 1, false);
        Factorization f = factorize(a, options(Precision.MIXED, 0).allowIllConditioned(true));
        assertThat(f.discardedFactors()).isZero();
        assertThat(Systems.backwardError(a, f.solve(b).x(), b)).isLessThan(1e-14);
        assertThat(f.discardedFactors()).isOne();
        assertThat(f.precision()).isEqualTo(Precision.DOUBLE);
        assertThat(f.determinant()).isPresent();
    }

    @ParameterizedTest
    @CsvSource({
        "LAP27, 22, CHOLESKY, DOUBLE",
        "LAP27, 22, CHOLESKY, MIXED",
        "CONVDIFF, 26, LU, DOUBLE",
        "HELMHOLTZ, 24, LDLT, DOUBLE",
        "HELMHOLTZ, 24, LU, MIXED",
        "STOKES, 15, LDLT, DOUBLE",
        "STOKES, 14, LU, DOUBLE"
    })
    @Tag("slow")
    void aCompressedFactorIsAsCloseAsItsToleranceAndRefinesToFullAccuracy(
            ModelProblem kind, int size, Method method, Precision precision) {
        SparseMatrix a = kind.generate(size);
        DenseMatrix b = Systems.rightHandSides(a.rows(), 4, a.isComplex());
        Options.Builder options = options(precision, 1e-4).method(method).pivotThreshold(0.1);
        Analysis analysis = Arak.analyze(a, options.threads(5).build());
        analysis.factorize(Systems.times(a, (i, j) -> i == j ? 2 : 1)).close();
        Factorization f = analysis.factorize(a);
        DenseMatrix rough = f.solveUnchecked(b, Transpose.NONE);
        assertThat(Systems.backwardError(a, rough, b)).isStrictlyBetween(1e-9, 1e-3);
        assertThat(factorize(a, options.threads(1)).solveUnchecked(b, Transpose.NONE))
                .isEqualTo(rough);
        double[] alone = f.solveUnchecked(
                        DenseMatrix.of(a.rows(), 1, b.realColumn(3), b.imaginaryColumn(3)), Transpose.NONE)
                .realColumn(0);
        double largest = Arrays.stream(alone).map(Math::abs).max().orElseThrow();
        assertThat(rough.realColumn(3))
                .containsExactly(alone, within(largest * (precision == Precision.MIXED ? 1e-4 : 1e-11)));
        for (Transpose transpose : Transpose.values()) {
            assertThat(Systems.backwardError(
                            Systems.transposed(a, transpose),
                            f.solve(b, transpose).x(),
                            b))
                    .isLessThan(1e-14);
        }
        assertThat(f.discardedFactors()).isZero();
        assertThat(f.determinant()).isEmpty();
        if (kind == ModelProblem.STOKES && method == Method.LDLT) {
            assertThat(f.statistics().delayedPivots()).isPositive();
        }
    }

    @Test
    void aHermitianFactorIsCompressedToo() {
        SparseMatrix grid = ModelProblem.LAP3D.generate(24);
        SparseMatrix.Builder builder = SparseMatrix.builder(grid.rows(), Symmetry.HERMITIAN);
        for (int j = 0; j < grid.columns(); j++) {
            for (int entry = grid.columnStart(j); entry < grid.columnStart(j + 1); entry++) {
                double phase = grid.rowIndex(entry) - j;
                builder.add(
                        grid.rowIndex(entry),
                        j,
                        grid.real(entry) * Math.cos(phase),
                        grid.real(entry) * Math.sin(phase));
            }
        }
        SparseMatrix a = builder.build();
        DenseMatrix b = Systems.rightHandSides(a.rows(), 1, true);
        assertThat(Systems.backwardError(
                        a, factorize(a, options(Precision.DOUBLE, 1e-5)).solveUnchecked(b, Transpose.NONE), b))
                .isStrictlyBetween(1e-11, 1e-5);
    }

    @Test
    void aCompressedFactorInSinglePrecisionIsKept() {
        SparseMatrix a = ModelProblem.LAP27.generate(18);
        DenseMatrix b = Systems.rightHandSides(a.rows(), 1, false);
        Factorization f = factorize(a, options(Precision.SINGLE, 1e-3));
        assertThat(Systems.backwardError(a, f.solve(b).x(), b)).isLessThan(5e-6);
        assertThat(f.isIllConditioned()).isFalse();
        assertThat(f.isApproximate()).isTrue();
        assertThat(f.discardedFactors()).isZero();
    }

    @Test
    void aLooseToleranceSavesMemoryAndOperations() {
        SparseMatrix a = ModelProblem.LAP27.generate(28);
        Analysis analysis = Arak.analyze(a, options(Precision.DOUBLE, 1e-2).build());
        Factorization f = analysis.factorize(a);
        assertThat(f.factorBytes()).isLessThan(f.statistics().fullRankBytes() * 2 / 3);
        assertThat(f.statistics().savedOperations()).isBetween(0.4 * analysis.flops(), analysis.flops());
        assertThat(f.trace())
                .anyMatch(task -> task.kernel().equals("gemmbloklrlr")
                        || task.kernel().equals("gemmcblklrlr")
                        || task.kernel().equals("gemmcblkfrlr"));
        assertThat(analysis.prediction().seconds())
                .isLessThan(Arak.analyze(a, options(Precision.DOUBLE, 1e-8).build())
                        .prediction()
                        .seconds());
    }

    @Test
    void aFactorThatIsTooRoughIsMadeAgainTighter() {
        SparseMatrix a = ModelProblem.HELMHOLTZ.generate(24);
        DenseMatrix b = Systems.rightHandSides(a.rows(), 1, true);
        Factorization f = factorize(a, options(Precision.DOUBLE, 0.9).allowIllConditioned(true));
        assertThat(f.discardedFactors()).isZero();
        assertThat(Systems.backwardError(a, f.solve(b).x(), b)).isLessThan(1e-14);
        assertThat(f.discardedFactors()).isOne();
        assertThat(f.lowRankTolerance()).isEqualTo(0.9 * 1e-3);
    }

    @ParameterizedTest
    @CsvSource({"MIXED, 0", "DOUBLE, 1e-2", "MIXED, 1e-4"})
    void anApproximateFactorHidesNoSingularMatrix(Precision precision, double lowRank) {
        assertThatThrownBy(() -> {
                    Factorization f = factorize(floating(24, 0), options(precision, lowRank));
                    f.conditionEstimate();
                })
                .isInstanceOf(SingularMatrixException.class);
        Factorization sound = factorize(floating(24, 0.01), options(precision, lowRank));
        assertThat(sound.isIllConditioned()).isFalse();
        assertThat(sound.isApproximate()).isTrue();
    }
}
