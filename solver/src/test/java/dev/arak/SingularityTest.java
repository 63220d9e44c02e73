package dev.arak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The line between a singular matrix and one that is only badly scaled, for every call that gives a number. */
class SingularityTest {
    /** Springs in a row with no support. Their stiffnesses are integers, so each row sums to zero exactly. */
    private static SparseMatrix freeSprings(int masses, Random random) {
        SparseMatrix.Builder a = SparseMatrix.builder(masses, Symmetry.SYMMETRIC);
        for (int i = 1; i < masses; i++) {
            double stiffness = Math.rint(Math.pow(10, random.nextDouble(10)));
            a.add(i, i, stiffness).add(i - 1, i - 1, stiffness).add(i, i - 1, -stiffness);
        }
        return a.build();
    }

    /** x[k] is a combination of the terms just before it. */
    private static SparseMatrix recurrence(int order, double... weights) {
        SparseMatrix.Builder a = SparseMatrix.builder(order, order);
        for (int k = 0; k < order; k++) {
            a.add(k, k, 1);
            for (int back = 1; back <= Math.min(k, weights.length); back++) {
                a.add(k, k - back, -weights[back - 1]);
            }
        }
        return a.build();
    }

    private static double[] firstUnit(int order) {
        double[] b = new double[order];
        b[0] = 1;
        return b;
    }

    private static Optional<Factorization> unlessRefused(Analysis analysis, SparseMatrix a) {
        try {
            return Optional.of(analysis.factorize(a));
        } catch (SingularMatrixException atOnce) {
            return Optional.empty();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SUPERNODAL", "COLUMN"})
    void aSingularMatrixWithNoSmallPivotGivesNoNumber(Engine engine) {
        Random random = new Random(1);
        int slipped = 0;
        for (int round = 0; round < 2000; round++) {
            SparseMatrix a = freeSprings(8, random);
            DenseMatrix b = DenseMatrix.of(8, 1, firstUnit(8));
            Factorization f = unlessRefused(
                            Arak.analyze(a, Options.builder().engine(engine).build()), a)
                    .orElse(null);
            if (f != null) {
                slipped++;
                List<ThrowingCallable> calls = new ArrayList<>(
                        List.of(f::determinant, f::inertia, f::inverseDiagonal, f::inverseOnPattern, () -> f.solve(b)));
                if (f.method() == Method.CHOLESKY) {
                    calls.add(() -> f.solveHalf(b, Transpose.CONJUGATE));
                }
                calls.forEach(call -> assertThatThrownBy(call).isInstanceOf(SingularMatrixException.class));
                assertThat(f.isIllConditioned()).isTrue();
                assertThat(f.forwardErrorBound(b, b, Transpose.NONE)).isInfinite();
            }
        }
        assertThat(slipped).isGreaterThan(3);
    }

    /** Pivots that were found for other values give the factor an error that hides the condition from an estimate. */
    @Test
    void aMarkovGeneratorIsNotSolvedOnThePivotsOfOtherValues() {
        int n = 24;
        int[] repaired = {0};
        for (int seed = 0; seed < 400; seed++) {
            Random random = new Random(seed);
            double[][] rates = new double[n][n];
            for (int state = 1; state < n; state++) {
                rates[0][state] = -random.nextInt(1, 10);
                rates[state][0] = -random.nextInt(1, 10);
                rates[state][state - 1] -= random.nextInt(1, 10);
            }
            Arrays.setAll(rates, i -> {
                rates[i][i] = -Arrays.stream(rates[i]).sum();
                return rates[i];
            });
            SparseMatrix a = Traps.sparse(rates);
            Analysis other = Arak.analyze(
                    a.withValues(random.doubles(a.storedEntries(), -1, 1).toArray()));
            double[] ones = DoubleStream.generate(() -> 1).limit(n).toArray();
            String log = ReportingTest.debugLog(
                    () -> assertThatThrownBy(() -> other.factorize(a).solve(ones))
                            .isInstanceOf(SingularMatrixException.class));
            repaired[0] += log.contains("the factor was unstable") ? 1 : 0;
        }
        assertThat(repaired[0]).isPositive();
    }

    @ParameterizedTest
    @CsvSource({
        "AUTO, AUTO, 1000, 1.05",
        "SUPERNODAL, NATURAL, 1000, 1.05",
        "COLUMN, NATURAL, 1000, 2",
        "AUTO, AUTO, 300, 10"
    })
    void aRecurrenceThatGrowsIsNotSingular(Engine engine, Ordering ordering, int order, double gain) {
        SparseMatrix a = recurrence(order, gain);
        Factorization f = Arak.analyze(
                        a, Options.builder().engine(engine).ordering(ordering).build())
                .factorize(a);
        double[] x = f.solve(firstUnit(order));
        assertThat(x[order - 1]).isCloseTo(Math.pow(gain, order - 1.0), withinPercentage(1e-10));
        assertThat(f.forwardErrorBound(
                        DenseMatrix.of(order, 1, firstUnit(order)), DenseMatrix.of(order, 1, x), Transpose.NONE))
                .isLessThan(1e-11);
        assertThat(f.determinant().orElseThrow().logAbs()).isCloseTo(0, within(1e-10));
        assertThat(f.inverseDiagonal().real(order / 2)).isCloseTo(1, within(1e-12));
        assertThat(f.isIllConditioned()).isTrue();
    }

    /** Pairs that feed each other make blocks of two, so no shortcut for triangles applies; nor does one to [0 Aᵀ; A 0]. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void norIsACascadeOfBlocks(boolean augmented) {
        int n = 200;
        double[][] rows = new double[n][n];
        for (int i = 0; i < n; i++) {
            rows[i][i] = 1;
            rows[i][i ^ 1] = -0.5;
            rows[i][Math.max(i - 2, 0)] -= i < 2 ? 0 : 1;
        }
        SparseMatrix a = Traps.sparse(augmented ? Traps.augmented(rows) : rows);
        Factorization f = Arak.analyze(a).factorize(a);
        double[] b = new double[a.rows()];
        Arrays.fill(b, a.rows() - n, a.rows() - n + 2, 1);
        assertThat(f.solve(b)[n - 1]).isCloseTo(Math.pow(2, n / 2.0), withinPercentage(1e-10));
        assertThat(f.determinant().orElseThrow().logAbs()).isCloseTo(a.rows() / 2.0 * Math.log(0.75), within(1e-10));
    }

    @Test
    void fibonaccisNumbersAreExact() {
        assertThat(Arak.solve(recurrence(78, 1, 1), firstUnit(78))[77]).isEqualTo(8_944_394_323_791_464.0);
    }

    /** The solution is 0.1 throughout, but for a few rounding errors, which the recurrence multiplies by 10⁴⁵. */
    @Test
    void aSolutionThatIsAllRoundingErrorIsRefused() {
        double[] b = DoubleStream.generate(() -> 0.1 - 1.7 * 0.1).limit(200).toArray();
        b[0] = 0.1 + 1e-16;
        assertThatThrownBy(() -> Arak.solve(recurrence(200, 1.7), b)).isInstanceOf(SingularMatrixException.class);
    }
}
