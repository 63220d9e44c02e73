package dev.arak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.arak.Systems.Kind;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseLayout;
import dev.arak.matrix.SparseMatrix;
import dev.arak.testmatrices.ModelProblem;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.ZMatrixRMaj;
import org.ejml.dense.row.CommonOps_ZDRM;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What a factor gives beside solutions, against dense arithmetic. */
class FactorUsesTest {
    private static final int ORDER = 90;

    record Case(Kind kind, boolean complex, Engine engine, int width) {
        SparseMatrix matrix() {
            return Systems.random(kind, ORDER, 0.04, complex, new Random(width));
        }

        Factorization factorize(SparseMatrix a, int threads) {
            return Arak.analyze(
                            a,
                            Options.builder()
                                    .cpuOnly()
                                    .threads(threads)
                                    .engine(engine)
                                    .method(kind.method)
                                    .widestPanel(width)
                                    .pivotThreshold(0.4)
                                    .matching(Matching.OFF)
                                    .build())
                    .factorize(a);
        }
    }

    static Stream<Case> cases() {
        return Stream.of(Kind.values())
                .flatMap(kind -> Stream.of(false, true)
                        .flatMap(complex -> Stream.of(
                                new Case(kind, complex, Engine.SUPERNODAL, 3),
                                new Case(kind, complex, Engine.SUPERNODAL, 20),
                                new Case(kind, complex, Engine.COLUMN, 20))));
    }

    private static ZMatrixRMaj dense(SparseMatrix a) {
        return Systems.dense(a.toDense());
    }

    static ZMatrixRMaj inverse(SparseMatrix a) {
        ZMatrixRMaj z = dense(a);
        assertThat(CommonOps_ZDRM.invert(z)).isTrue();
        return z;
    }

    private static ZMatrixRMaj times(ZMatrixRMaj a, ZMatrixRMaj b) {
        ZMatrixRMaj c = new ZMatrixRMaj(a.numRows, b.numCols);
        CommonOps_ZDRM.mult(a, b, c);
        return c;
    }

    private static void assertNear(ZMatrixRMaj found, ZMatrixRMaj expected) {
        assertThat(found.data).hasSameSizeAs(expected.data);
        assertThat(IntStream.range(0, found.data.length)
                        .mapToDouble(k -> Math.abs(found.data[k] - expected.data[k]))
                        .reduce(0, Math::max))
                .isLessThanOrEqualTo(1e-11 * CommonOps_ZDRM.elementMaxAbs(expected));
    }

    static void assertEntriesOf(SparseMatrix stored, ZMatrixRMaj expected, double tolerance) {
        SparseMatrix z = stored.expanded();
        double allowed = tolerance * CommonOps_ZDRM.elementMaxAbs(expected);
        for (int j = 0; j < z.columns(); j++) {
            for (int entry = z.columnStart(j); entry < z.columnStart(j + 1); entry++) {
                assertThat(Math.hypot(
                                z.real(entry) - expected.getReal(z.rowIndex(entry), j),
                                z.imaginary(entry) - expected.getImag(z.rowIndex(entry), j)))
                        .isLessThan(allowed);
            }
        }
    }

    private static SparseMatrix scattered(int columns, int entries, boolean complex, long seed) {
        Random random = new Random(seed);
        SparseMatrix.Builder builder = SparseMatrix.builder(ORDER, columns);
        for (int k = 0; k < entries; k++) {
            if (complex) {
                builder.add(random.nextInt(ORDER), k % columns, random.nextGaussian(), random.nextGaussian());
            } else {
                builder.add(random.nextInt(ORDER), k % columns, random.nextGaussian());
            }
        }
        return builder.build();
    }

    @ParameterizedTest
    @MethodSource("cases")
    void selectedEntriesAreThoseOfTheInverse(Case test) {
        SparseMatrix a = test.matrix();
        ZMatrixRMaj z = inverse(a);
        Factorization f = test.factorize(a, 1);
        if (test.width() == 3) {
            assertThat(f.statistics().delayedPivots() > 0).isEqualTo(!test.kind().dominant);
        }
        assertThat(f.inverseDiagonal().storedEntries()).isEqualTo(ORDER);
        SparseMatrix listed = scattered(ORDER, 200, false, 5);
        assertThat(f.inverseAt(listed).hasSamePattern(listed)).isTrue();
        SparseMatrix corner =
                SparseMatrix.builder(ORDER, ORDER).add(0, ORDER - 1, 0).build();
        Stream.of(f.inverseDiagonal(), f.inverseOnPattern(), f.inverseAt(listed), f.inverseAt(corner))
                .forEach(found -> assertEntriesOf(found, z, 1e-11));
    }

    @ParameterizedTest
    @EnumSource(names = {"LAP27", "CONVDIFF", "HELMHOLTZ", "STOKES"})
    void largePanelsAreInvertedInPartsWithTheSameBits(ModelProblem kind) {
        SparseMatrix a = kind.generate(kind == ModelProblem.STOKES ? 10 : 17);
        int middle = a.rows() / 2;
        Options.Builder options = Options.builder().cpuOnly().widestPanel(48).ordering(Ordering.NESTED_DISSECTION);
        Factorization f = Arak.analyze(a, options.threads(4).build()).factorize(a);
        SparseMatrix diagonal = f.inverseDiagonal();
        assertThat(Arak.analyze(a, options.threads(1).build()).factorize(a).inverseDiagonal())
                .isEqualTo(diagonal);
        double expected = f.solve(SparseMatrix.builder(a.rows(), 1)
                        .add(middle, 0, 1)
                        .build()
                        .toDense())
                .x()
                .real(middle, 0);
        assertThat(diagonal.real(middle)).isCloseTo(expected, withinPercentage(1e-8));
    }

    @ParameterizedTest
    @EnumSource(Precision.class)
    void blockTriangularAndApproximateFactorsHaveInversesAndPlainForms(Precision precision) {
        SparseMatrix a = Systems.blockTriangular(false, new Random(1), 3, 5, 2);
        Factorization f = Arak.analyze(
                        a, Options.builder().cpuOnly().precision(precision).build())
                .factorize(a);
        assertEntriesOf(f.inverseOnPattern(), inverse(a), 1e-12);
        assertMultiplyOut(f.factors(), a);
    }

    static void assertMultiplyOut(TriangularFactors factors, SparseMatrix a) {
        ZMatrixRMaj whole = dense(a);
        ZMatrixRMaj expected = whole.createLike();
        int[] p = factors.rowOrder();
        int[] q = factors.columnOrder();
        double[] r = factors.rowScales();
        double[] c = factors.columnScales();
        for (int i = 0; i < p.length; i++) {
            for (int j = 0; j < q.length; j++) {
                expected.set(
                        i,
                        j,
                        r[p[i]] * c[q[j]] * whole.getReal(p[i], q[j]),
                        r[p[i]] * c[q[j]] * whole.getImag(p[i], q[j]));
            }
            assertThat(factors.lower().rowIndex(factors.lower().columnStart(i))).isEqualTo(i);
            assertThat(factors.upper().rowIndex(factors.upper().columnStart(i + 1) - 1))
                    .isEqualTo(i);
        }
        assertNear(times(times(dense(factors.lower()), dense(factors.diagonal())), dense(factors.upper())), expected);
    }

    @ParameterizedTest
    @MethodSource("cases")
    void thePlainFactorsMultiplyOut(Case test) {
        assertMultiplyOut(test.factorize(test.matrix(), 1).factors(), test.matrix());
    }

    @ParameterizedTest
    @MethodSource("cases")
    void theHalvesMakeTheWhole(Case test) {
        SparseMatrix a = test.matrix();
        Factorization f = test.factorize(a, 2);
        DenseMatrix b = Systems.rightHandSides(ORDER, test.width() == 3 ? 1 : 5, true);
        if (!test.kind().dominant || (test.complex() && test.kind() != Kind.DEFINITE)) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> f.solveHalf(b, Transpose.NONE))
                    .withMessageContaining("Cholesky");
            return;
        }
        SparseMatrix.Builder identity = SparseMatrix.builder(ORDER, ORDER);
        IntStream.range(0, ORDER).forEach(i -> identity.add(i, i, 1));
        ZMatrixRMaj g = Systems.dense(f.multiplyHalf(identity.build().toDense(), Transpose.NONE));
        assertNear(times(g, CommonOps_ZDRM.transposeConjugate(g, null)), dense(a));
        for (Transpose transpose : Transpose.values()) {
            ZMatrixRMaj op = transpose == Transpose.NONE
                    ? g
                    : transpose == Transpose.PLAIN
                            ? CommonOps_ZDRM.transpose(g, null)
                            : CommonOps_ZDRM.transposeConjugate(g, null);
            assertNear(times(op, Systems.dense(f.solveHalf(b, transpose))), Systems.dense(b));
            assertNear(Systems.dense(f.multiplyHalf(b, transpose)), times(op, Systems.dense(b)));
        }
    }

    @Test
    void theHalvesFollowNewValues() {
        SparseMatrix a = ModelProblem.LAP2D.generate(4);
        SparseLayout layout = Systems.layout(a);
        Factorization f = Arak.analyze(a).factorize(a);
        DenseMatrix b = Systems.rightHandSides(a.rows(), 1, false);
        double first = f.solveHalf(b, Transpose.NONE).real(3, 0);
        for (double factor : new double[] {2, 1.5, 1.25}) {
            f.refactorize(layout, Systems.times(a, (i, j) -> factor).realValues());
            assertThat(f.solveHalf(b, Transpose.NONE).real(3, 0))
                    .isCloseTo(first / Math.sqrt(factor), withinPercentage(1e-10));
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aSparseSolveGivesTheWantedRows(Case test) {
        SparseMatrix a = test.matrix();
        SparseMatrix b = scattered(3, 5, test.width() == 3, 9);
        int[] wanted = {77, 2, 40, 2};
        ZMatrixRMaj whole = times(inverse(a), dense(b));
        DenseMatrix x = test.factorize(a, 2).solveUnchecked(b, wanted);
        for (int k = 0; k < 3 * wanted.length; k++) {
            assertThat(Math.hypot(
                            x.real(k / 3, k % 3) - whole.getReal(wanted[k / 3], k % 3),
                            x.imaginary(k / 3, k % 3) - whole.getImag(wanted[k / 3], k % 3)))
                    .isLessThan(1e-11 * CommonOps_ZDRM.elementMaxAbs(whole));
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void changesStackAndLeaveTheEarlierOnesAsTheyWere(Case test) {
        SparseMatrix a = test.matrix();
        SparseMatrix u = scattered(2, 5, test.width() == 3, 1);
        SparseMatrix v = scattered(2, 4, test.complex(), 2);
        ChangedFactorization once = test.factorize(a, 1).plus(u, v);
        ChangedFactorization twice = once.plus(v, u);
        ZMatrixRMaj expected = times(dense(u), CommonOps_ZDRM.transposeConjugate(dense(v), null));
        CommonOps_ZDRM.add(expected, dense(a), expected);
        assertNear(dense(once.matrix()), expected);
        DenseMatrix b = Systems.rightHandSides(ORDER, 3, false);
        for (ChangedFactorization changed : List.of(twice, once)) {
            Solution solution = changed.solve(b);
            assertThat(Systems.backwardError(changed.matrix(), solution.x(), b)).isLessThan(1e-14);
            assertThat(solution.convergence()[0]).isLessThan(1e-11);
        }
    }

    @Test
    void anOutageThatMakesAnIslandIsReportedAndOldChangesExpire() {
        SparseMatrix a = Systems.of(new double[][] {{1.7, -0.7, 0}, {-0.7, 1, -0.3}, {0, -0.3, 0.3}});
        SparseMatrix line = Systems.of(new double[][] {{0}, {1}, {-1}});
        Factorization f = Arak.analyze(a).factorize(a);
        assertThatThrownBy(() -> f.plus(Systems.times(line, (i, j) -> -0.3), line))
                .isInstanceOfSatisfying(
                        SingularMatrixException.class,
                        singular -> assertThat(singular.unknown()).isEqualTo(2));
        ChangedFactorization weaker = f.plus(Systems.times(line, (i, j) -> -0.2), line);
        f.refactorize(Systems.layout(a), a.realValues());
        assertThatIllegalStateException()
                .isThrownBy(() -> weaker.solve(line.toDense()))
                .withMessageContaining("new values");
    }
}
