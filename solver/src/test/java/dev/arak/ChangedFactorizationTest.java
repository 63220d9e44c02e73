package dev.arak;

import static dev.arak.ReportingTest.debugLog;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Changes that are dense, huge, redundant or fatal. */
class ChangedFactorizationTest {
    private static final int ORDER = 50;

    private static Factorization factorize(SparseMatrix a) {
        return Arak.analyze(a, Options.builder().cpuOnly().build()).factorize(a);
    }

    private static SparseMatrix column(int order, IntToDoubleFunction entries) {
        SparseMatrix.Builder u = SparseMatrix.builder(order, 1);
        IntStream.range(0, order)
                .filter(i -> entries.applyAsDouble(i) != 0)
                .forEach(i -> u.add(i, 0, entries.applyAsDouble(i)));
        return u.build();
    }

    private static SparseMatrix node(int at, double size) {
        return column(ORDER, i -> i == at ? size : 0);
    }

    private static SparseMatrix link(int from, int to, double size) {
        return column(ORDER, i -> i == from ? size : i == to ? -size : 0);
    }

    private static void assertSameEntries(DenseMatrix found, DenseMatrix expected) {
        for (int i = 0; i < expected.rows(); i++) {
            assertThat(found.real(i, 0)).isCloseTo(expected.real(i, 0), withinPercentage(1e-10));
        }
    }

    private static void assertSameAsFactorized(ChangedFactorization changed, DenseMatrix b) {
        Factorization anew = factorize(changed.matrix());
        assertSameEntries(changed.solve(b).x(), anew.solve(b).x());
        Determinant found = changed.determinant().orElseThrow();
        Determinant expected = anew.determinant().orElseThrow();
        assertThat(found.logAbs()).isCloseTo(expected.logAbs(), within(1e-11));
        assertThat(found.phaseReal()).isEqualTo(expected.phaseReal());
    }

    @Test
    void denseVectorsAreNeverMultipliedOut() {
        int order = 200_000;
        SparseMatrix a = Systems.chain(order);
        SparseMatrix ones = column(order, i -> 1);
        DenseMatrix sums = a.multiply(ones.toDense());
        ChangedFactorization changed = factorize(a).plus(ones, ones);
        DenseMatrix x = changed.solve(
                        column(order, i -> sums.real(i, 0) + order).toDense())
                .x();
        assertThat(IntStream.range(0, order).allMatch(i -> Math.abs(x.real(i, 0) - 1) < 1e-9))
                .isTrue();
        assertThatThrownBy(changed::matrix)
                .isInstanceOf(InsufficientMemoryException.class)
                .hasMessageContaining("the changed matrix needs");
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e12, 1e20, 1e30, -1e30, 1e100})
    void aPenaltyHoldsItsUnknownAtZeroOrAtAValue(double penalty) {
        Factorization f = factorize(Systems.chain(ORDER));
        for (ChangedFactorization held : List.of(
                f.plus(node(7, penalty), node(7, 1)),
                f.plus(node(7, 1), node(7, penalty)).plus(node(9, 1e8), node(9, 1)))) {
            assertSameAsFactorized(held, column(ORDER, i -> 1).toDense());
            assertSameAsFactorized(
                    held, column(ORDER, i -> i == 7 ? 0.3 * penalty : 1).toDense());
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e12, 1e30})
    void penaltiesMayBeRepeatedAndTakenBack(double penalty) {
        Factorization f = factorize(Systems.chain(ORDER));
        ChangedFactorization once = f.plus(node(7, penalty), node(7, 1));
        DenseMatrix b = column(ORDER, i -> 1).toDense();
        assertThat(debugLog(() -> assertSameAsFactorized(once.plus(node(7, penalty), node(7, 2)), b)))
                .contains("rank 1 for 2 dependent terms");
        assertSameEntries(
                once.plus(node(7, -penalty), node(7, 1)).solve(b).x(),
                f.solve(b).x());
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e16, 1e30})
    void stiffSpringsTieUnknownsTogetherEvenInALoop(double stiffness) {
        SparseMatrix a = Systems.chain(ORDER);
        DenseMatrix b = column(ORDER, i -> i).toDense();
        ChangedFactorization path = factorize(a)
                .plus(link(3, 20, stiffness), link(3, 20, 1))
                .plus(link(20, 41, stiffness), link(20, 41, 1));
        DenseMatrix x = path.solve(b).x();
        DenseMatrix forces = a.multiply(x);
        assertThat(x.real(3, 0)).isCloseTo(x.real(41, 0), within(1e-13));
        assertThat(forces.real(3, 0) + forces.real(20, 0) + forces.real(41, 0)).isCloseTo(64, within(1e-12));
        assertSameEntries(
                path.plus(link(41, 3, stiffness), link(41, 3, 1)).solve(b).x(), x);
    }

    @Test
    void theErrorsAreThoseOfTheSumWhereTheChangeTakesMostOfARowAway() {
        SparseMatrix a = factorize(Systems.chain(ORDER))
                .plus(link(3, 20, 0x1p20), link(3, 20, 1))
                .matrix();
        ChangedFactorization released = factorize(a).plus(link(3, 20, -0x1p20), link(3, 20, 1));
        DenseMatrix b = column(ORDER, i -> 1 + i).toDense();
        assertSameEntries(
                released.solve(b).x(), factorize(Systems.chain(ORDER)).solve(b).x());
    }

    /** Without its one support, a chain of springs floats. The stiffer they are, the more rounding hides that. */
    @ParameterizedTest
    @ValueSource(doubles = {1, 1e4, 1e8, 1e10})
    void aSingularSumIsRefusedHoweverRoughlyTheOldFactorSeesIt(double stiffness) {
        Random random = new Random(1);
        SparseMatrix.Builder a = SparseMatrix.builder(ORDER, Symmetry.SYMMETRIC).add(0, 0, 1);
        for (int i = 1; i < ORDER; i++) {
            double spring = stiffness * random.nextInt(1, 10);
            a.add(i, i, spring).add(i - 1, i - 1, spring).add(i, i - 1, -spring);
        }
        Factorization f = factorize(a.build());
        assertThatThrownBy(() -> f.plus(node(0, -1), node(0, 1))).isInstanceOf(SingularMatrixException.class);
        ChangedFactorization tied = f.plus(link(3, 20, 1e30), link(3, 20, 1));
        assertThatThrownBy(() -> tied.plus(node(0, -1), node(0, 1))).isInstanceOf(SingularMatrixException.class);
    }
}
