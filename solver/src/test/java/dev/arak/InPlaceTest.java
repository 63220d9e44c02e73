package dev.arak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseLayout;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.testmatrices.ModelProblem;
import java.lang.management.ManagementFactory;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** New values and solves in the caller's arrays. */
class InPlaceTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    static Stream<Arguments> loops() {
        SparseMatrix grid = ModelProblem.LAP3D.generate(9);
        Map<String, SparseMatrix> matrices = new TreeMap<>(Map.of(
                "definite",
                grid,
                "under a general label",
                grid.expanded(),
                "indefinite",
                Systems.times(grid, (i, j) -> i == j && i % 2 == 0 ? -1.5 : 1),
                "paired",
                paired(),
                "general",
                ModelProblem.CONVDIFF.generate(9),
                "complex",
                ModelProblem.HELMHOLTZ.generate(8),
                "blocks",
                Systems.blockTriangular(false, new Random(1), 1, 7, 1, 2, 6)));
        return matrices.entrySet().stream()
                .flatMap(named -> Stream.of(Engine.COLUMN, Engine.SUPERNODAL)
                        .map(engine -> Arguments.of(Named.of(named.getKey(), named.getValue()), engine)));
    }

    /** A loop whose values drift. */
    private static final class Loop {
        final SparseMatrix a;
        final SparseLayout layout;
        final Factorization f;
        final double[] re;
        final double[] im;
        final double[][] b;
        final double[][] x;
        int steps;

        Loop(SparseMatrix a, Options.Builder options) {
            this.a = a;
            layout = Systems.layout(a);
            f = Arak.analyze(a, options.build()).factorize(a);
            re = a.realValues();
            im = a.imaginaryValues();
            DenseMatrix sides = Systems.rightHandSides(a.rows(), 2, false);
            b = new double[][] {sides.realColumn(0), sides.realColumn(1)};
            x = new double[2][a.rows()];
        }

        /** Returns the bytes that this thread allocated. */
        long step(Transpose transpose) {
            steps++;
            for (int column = 0; column < a.columns(); column++) {
                for (int entry = a.columnStart(column); entry < a.columnStart(column + 1); entry++) {
                    re[entry] = a.real(entry)
                            * (1
                                    + 0.01
                                            * Math.abs(Math.sin(steps + column + a.rowIndex(entry)))
                                            * (a.rowIndex(entry) == column ? 1 : -1));
                }
            }
            long before = THREADS.getCurrentThreadAllocatedBytes();
            if (a.isComplex()) {
                f.refactorize(layout, re, im);
                f.solveUnchecked(b[0], b[1], x[0], x[1], transpose);
                f.solve(b[0], b[1], x[0], x[1], transpose);
            } else {
                f.refactorize(layout, re);
                f.solveUnchecked(b[0], x[0], transpose);
                f.solve(b[0], x[0], transpose);
            }
            return THREADS.getCurrentThreadAllocatedBytes() - before;
        }

        void assertSolved(Transpose transpose) {
            SparseMatrix now = a.isComplex() ? a.withValues(re, im) : a.withValues(re);
            assertThat(f.matrix()).isEqualTo(now);
            assertThat(Systems.backwardError(Systems.transposed(now, transpose), vector(x), vector(b)))
                    .isLessThan(1e-14);
            assertThat(f.determinant().orElseThrow().logAbs())
                    .isCloseTo(
                            Arak.analyze(now)
                                    .factorize(now)
                                    .determinant()
                                    .orElseThrow()
                                    .logAbs(),
                            within(1e-8));
        }

        private DenseMatrix vector(double[][] planes) {
            return a.isComplex()
                    ? DenseMatrix.of(a.rows(), 1, planes[0], planes[1])
                    : DenseMatrix.of(a.rows(), 1, planes[0]);
        }
    }

    @ParameterizedTest
    @MethodSource("loops")
    void eachStepSolvesItsOwnValues(SparseMatrix a, Engine engine) {
        Loop loop = new Loop(a, Options.builder().engine(engine));
        for (Transpose transpose : List.of(Transpose.NONE, Transpose.NONE, Transpose.PLAIN, Transpose.CONJUGATE)) {
            loop.step(transpose);
            loop.assertSolved(transpose);
        }
    }

    @ParameterizedTest
    @MethodSource("loops")
    void aStepAllocatesNothing(SparseMatrix a, Engine engine) {
        assertThat(bytesOfSteps(new Loop(
                                a, Options.builder().engine(engine).threads(1).shortLived(true)))
                        .filter(bytes -> bytes > 0))
                .as("all but the one in which the JVM may link a class")
                .hasSizeLessThan(2);
    }

    /** A helper that has gone to rest is replaced, so only most steps are free. */
    @Test
    void elementsAndProductsMakeNoGarbage() {
        int[] unknowns = {1, 0};
        double[][] spring = {{1}, {-1, 1}};
        SparseMatrix a = SparseMatrix.builder(2, Symmetry.SYMMETRIC)
                .addElement(unknowns, spring)
                .build();
        SparseLayout layout =
                SparseLayout.ofCompressedColumns(2, Symmetry.SYMMETRIC, a.columnStarts(), a.rowIndices(), 0);
        double[] values = new double[3];
        double[] x = {1, 2};
        double[] y = new double[2];

        long least = Long.MAX_VALUE;
        for (int step = 0; step < 5; step++) {
            long before = THREADS.getCurrentThreadAllocatedBytes();
            layout.addElement(unknowns, spring, values);
            a.multiply(1, x, 1, y);
            a.multiplyTransposed(1, x, 1, y);
            least = Math.min(least, THREADS.getCurrentThreadAllocatedBytes() - before);
        }
        assertThat(least).isZero();
        assertThat(values).containsExactly(5, -5, 5);
        assertThat(y).containsExactly(-10, 10);
    }

    @Test
    void norDoesItOnSeveralThreads() {
        Loop loop = new Loop(
                ModelProblem.LAP3D.generate(16), Options.builder().threads(2).shortLived(true));
        assertThat(bytesOfSteps(loop).filter(bytes -> bytes == 0).count()).isGreaterThan(5);
        assertThat(loop.f.analysis().predictedTrace()).anyMatch(task -> task.worker() > 0);
        loop.assertSolved(Transpose.NONE);
    }

    /** The plain loops are measured, since having the vector loops compiled allocates. */
    private static LongStream bytesOfSteps(Loop loop) {
        return LongStream.of(IntStream.range(0, 13)
                        .mapToLong(step -> loop.step(Transpose.NONE))
                        .toArray())
                .skip(3);
    }

    @ParameterizedTest
    @EnumSource(names = {"COLUMN", "SUPERNODAL"})
    void valuesOfAnotherCharacterGetAnotherFactor(Engine engine) {
        SparseMatrix a = Systems.of(new double[][] {{4, 1}, {1, 3}});
        SparseLayout layout = Systems.layout(a);
        Factorization f =
                Arak.analyze(a, Options.builder().engine(engine).build()).factorize(a);
        double[][] values = {
            {5, 1, 1, 3},
            {6, 1, 1, 3},
            {1, 2, 2, 1},
            {0, 2, 2, 0},
            {4, 1, 2, 3},
            {1e-30, 1, 2, 1e-30},
            {4e100, 1, 2e100, 3},
            {5, 1, 1, 3}
        };
        Set<Method> methods = EnumSet.noneOf(Method.class);
        for (double[] next : values) {
            f.refactorize(layout, next);
            double[] x = {next[0] + next[2], next[1] + next[3]};
            f.solveUnchecked(x, x, Transpose.NONE);
            assertThat(x).containsExactly(new double[] {1, 1}, within(1e-14));
            methods.add(f.method());
        }
        assertThat(methods).containsExactly(Method.CHOLESKY, Method.LDLT, Method.LU);
    }

    @ParameterizedTest
    @EnumSource(names = {"COLUMN", "SUPERNODAL"})
    void aFailedStepLeavesNoWrongFactor(Engine engine) {
        SparseMatrix a = Systems.of(new double[][] {{4, 1}, {2, 3}});
        SparseLayout layout = Systems.layout(a);
        Factorization f =
                Arak.analyze(a, Options.builder().engine(engine).build()).factorize(a);
        double[] good = {2, 1, 0, 1};
        double[] b = {2, 2};
        for (double[] singular : new double[][] {{1, 2, 1, 2}, {1, 3, 0.1, 0.1 * 3 + 1e-17}}) {
            f.refactorize(layout, good);
            assertThatThrownBy(() -> f.refactorize(layout, new double[] {9, Double.NaN, 9, 9}))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining("index 1");
            assertThatThrownBy(() -> f.refactorize(
                            SparseLayout.ofTriplets(2, Symmetry.GENERAL, new int[] {0, 1}, new int[] {0, 1}, 2, 0),
                            good))
                    .hasMessageContaining("pattern");
            assertThat(f.matrix().realValues()).isEqualTo(good);
            assertThat(f.solve(b)).containsExactly(1, 1);
            assertThatThrownBy(() -> f.refactorize(layout, singular)).isInstanceOf(SingularMatrixException.class);
            assertThatThrownBy(() -> f.solve(b, b, Transpose.NONE))
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("last values failed");
        }
        f.refactorize(layout, good);
        assertThatThrownBy(() -> f.solve(new double[] {1, Double.NaN}, b, Transpose.NONE))
                .isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> f.solve(b, new double[3], Transpose.NONE))
                .isInstanceOf(IllegalArgumentException.class);
        assertThat(b).containsExactly(2, 2);
        f.close();
        assertThatThrownBy(() -> f.refactorize(layout, good)).hasMessageContaining("closed");
    }

    /** Each unknown's pivot is shared with its neighbour. */
    private static SparseMatrix paired() {
        SparseMatrix.Builder pairs = SparseMatrix.builder(8, Symmetry.SYMMETRIC);
        for (int i = 0; i < 8; i++) {
            for (int j = 0; j < i; j++) {
                pairs.add(i, j, (i ^ j) == 1 ? 4 : 0.1);
            }
        }
        return pairs.build();
    }
}
