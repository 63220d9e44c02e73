package dev.arak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Fits that are ill-conditioned, stiff or in many pieces, as ordinary ones are. */
class RegressionTest {
    private static SparseMatrix table(int rows, int columns, DoubleBinaryOperator entry) {
        SparseMatrix.Builder a = SparseMatrix.builder(rows, columns);
        IntStream.range(0, rows)
                .forEach(i -> IntStream.range(0, columns).forEach(j -> a.add(i, j, entry.applyAsDouble(i, j))));
        return a.build();
    }

    /** Each coefficient and its variance, in its own unit. */
    private static void assertExact(SparseMatrix a, double damping) {
        DenseMatrix b = Systems.rightHandSides(a.rows(), 1, false);
        ExactFit exact = new ExactFit(a, damping);
        double[] expected = exact.solve(b);
        try (LeastSquares factor =
                Arak.leastSquares(a, Options.builder().damping(damping).build())) {
            assertThat(factor.rank()).isEqualTo(a.columns());
            DenseMatrix x = factor.solve(b);
            DenseMatrix variances = factor.covarianceDiagonal().toDense();
            for (int j = 0; j < a.columns(); j++) {
                assertThat(x.real(j, 0) / expected[j]).isCloseTo(1, within(1e-10));
                assertThat(variances.real(j, j) / exact.covariances(j)[j]).isCloseTo(1, within(1e-10));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "a line against Unix time, 5000, 2, 1.7e9, 1",
        "a cubic in years, 60, 4, 1960, 1",
        "as Filip's, 82, 11, -8.8, 0.07"
    })
    void polynomials(String name, int rows, int columns, double first, double step) {
        assertExact(table(rows, columns, (i, j) -> Math.pow(first + step * i, j)), 0);
    }

    @Test
    void nearlyEqualColumnsAndDampedDummies() {
        assertExact(table(50, 3, (i, j) -> j == 0 ? 1 : Math.sin(i) + 4e-9 * j * Math.cos(3 * i)), 0);
        assertExact(table(60, 4, (i, j) -> j == 0 || i % 3 == j - 1 ? 1 : 0), 1e-7);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e8, 1e20, 1e40})
    void aHeavyRowHidesNoOther(double weight) {
        assertExact(table(12, 5, (i, j) -> (i == 7 ? weight : 1) * Math.sin(1 + i * (j + 1) + j * j)), 0);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void singularValuesThatFallSteadilyGiveARankNearTheTolerance(boolean evenRates) {
        SparseMatrix a = table(
                200, 120, (i, j) -> Math.exp(evenRates ? -(i + 1) * (j + 1) / 60 : -i / 40 * Math.pow(10, j / 40 - 1)));
        try (LeastSquares factor = Arak.leastSquares(a)) {
            assertThat(factor.rank()).isBetween(22, 32);
            DenseMatrix image = a.multiply(factor.nullSpace());
            assertThat(IntStream.range(0, image.columns())
                            .mapToObj(image::realColumn)
                            .flatMapToDouble(Arrays::stream))
                    .allMatch(entry -> Math.abs(entry) < 1e-10);
        }
    }

    @Test
    void manyPiecesAndEmptyColumnsNeedNoDenseVectors() {
        int pieces = 60_000;
        SparseMatrix.Builder a = SparseMatrix.builder(4 * pieces, 4 * pieces);
        for (int row = 0; row < 4 * pieces; row++) {
            a.add(row, row / 4 * 4 + row % 4 % 3, 1).add(row, row / 4 * 4 + (row % 4 + 1) % 3, -1);
        }
        double[] b = IntStream.range(0, 4 * pieces)
                .mapToDouble(row -> row % 4 == 2 ? -2 : 1)
                .toArray();
        try (LeastSquares factor = Arak.leastSquares(a.build())) {
            assertThat(factor.rank()).isEqualTo(2 * pieces);
            assertThat(factor.dependentColumns()).startsWith(2, 3, 6, 7).hasSize(2 * pieces);
            assertThat(Arrays.copyOfRange(
                            factor.solve(DenseMatrix.of(b.length, 1, b)).realColumn(0), 400, 404))
                    .containsExactly(new double[] {1, 0, -1, 0}, within(1e-14));
            assertThatThrownBy(factor::covarianceDiagonal)
                    .isInstanceOf(SingularMatrixException.class)
                    .hasMessageContaining("column 2");
        }
    }

    @ParameterizedTest
    @CsvSource({"false, 0", "true, 1"})
    void aDenseRowBesideAChainWithOrWithoutANullSpace(boolean alternates, int nullity) {
        int n = 20_000;
        SparseMatrix.Builder builder = SparseMatrix.builder(n, n);
        for (int j = 0; j < n; j++) {
            builder.add(n - 1, j, alternates && j % 2 == 1 ? -1 : 1);
            if (j > 0) {
                builder.add(j - 1, j - 1, -1).add(j - 1, j, 1);
            }
        }
        SparseMatrix a = builder.build();
        double[] x = IntStream.range(0, n).mapToDouble(j -> j - (n - 1) / 2.0).toArray();
        try (LeastSquares factor = Arak.leastSquares(a)) {
            assertThat(factor.rank()).isEqualTo(n - nullity);
            assertThat(factor.solve(a.multiply(DenseMatrix.of(n, 1, x))).realColumn(0))
                    .containsExactly(x, within(1e-8));
        }
        assertThat(Arak.predictLeastSquares(a, Options.defaults()).heapBytes()).isLessThan(200L << 20);
    }

    /** Differences in a cube, and a weak hold on one corner: too ill-conditioned for the normal equations, with fronts of hundreds of columns. */
    private static SparseMatrix cube(int side, double hold, boolean complex) {
        int n = side * side * side;
        Random random = new Random(1);
        double[] phases = random.doubles(n, 0, complex ? 6 : Double.MIN_VALUE).toArray();
        SparseMatrix.Builder a = SparseMatrix.builder(3 * n + 1, n).add(3 * n, 0, hold);
        for (int row = 0; row < 3 * n; row++) {
            int stride = (int) Math.pow(side, row % 3);
            double weight = random.nextDouble(1, 2) * (row % 97 == 0 ? 100 : 1);
            for (int end = 0; end < 2 && row / 3 / stride % side > 0; end++, weight = -weight) {
                int column = row / 3 - end * stride;
                if (complex) {
                    a.add(row, column, weight * Math.cos(phases[column]), weight * Math.sin(phases[column]));
                } else {
                    a.add(row, column, weight);
                }
            }
        }
        return a.build();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void largeFrontsGiveTheSameBitsAtAnyThreadCount(boolean complex) {
        SparseMatrix a = cube(12, 1e-5, complex);
        DenseMatrix x = Systems.rightHandSides(a.columns(), 1, complex);
        DenseMatrix b = a.multiply(x);
        LeastSquaresFit alone =
                Arak.leastSquares(a, Options.builder().threads(1).build()).fit(b);
        assertThat(alone.x().realColumn(0)).containsExactly(x.realColumn(0), within(1e-9));
        assertThat(alone.forwardError()).as("beyond the normal equations").isGreaterThan(1e-9);
        for (int threads : new int[] {2, 7}) {
            LeastSquaresFit shared = Arak.leastSquares(
                            a, Options.builder().threads(threads).build())
                    .fit(b);
            assertThat(shared.x().realColumn(0)).isEqualTo(alone.x().realColumn(0));
            assertThat(shared.backwardError()).isEqualTo(alone.backwardError());
            assertThat(shared.forwardError()).isEqualTo(alone.forwardError());
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theSelectedInverseOfRAgreesWithSolves(boolean complex) {
        SparseMatrix a = cube(7, 1, complex);
        int n = a.columns();
        SparseMatrix.Builder near = SparseMatrix.builder(n, n).add(n - 1, 0, 1);
        IntStream.range(1, n).forEach(j -> near.add(j - 1, j, 1).add(j, j, 1));
        try (LeastSquares factor = Arak.leastSquares(a)) {
            DenseMatrix all = factor.covarianceAt(near.build()).toDense();
            for (int[] at : new int[][] {{n - 1, 0}, {99, 100}, {100, 100}, {6, 7}, {n - 2, n - 1}}) {
                DenseMatrix one = factor.covarianceAt(
                                SparseMatrix.builder(n, n).add(at[0], at[1], 1).build())
                        .toDense();
                assertThat(all.real(at[0], at[1])).isCloseTo(one.real(at[0], at[1]), within(1e-10));
                assertThat(all.imaginary(at[0], at[1])).isCloseTo(one.imaginary(at[0], at[1]), within(1e-10));
            }
        }
    }

    @Test
    void aQrIsPredictedAndKeepsToTheMemoryLimit() {
        SparseMatrix a = cube(14, 1e-5, false);
        Prediction small = Arak.predictLeastSquares(cube(7, 1e-5, false), Options.defaults());
        Prediction large = Arak.predictLeastSquares(a, Options.defaults());
        assertThat(large.seconds()).isGreaterThan(4 * small.seconds());
        assertThat(large.heapBytes()).isGreaterThan(small.heapBytes());
        assertThat(Arak.leastSquares(
                                a,
                                Options.builder().memoryLimit(large.heapBytes()).build())
                        .rank())
                .isEqualTo(a.columns());
        assertThatThrownBy(() -> Arak.leastSquares(
                        a, Options.builder().memoryLimit(4 << 20).build()))
                .isInstanceOf(InsufficientMemoryException.class);
    }
}
