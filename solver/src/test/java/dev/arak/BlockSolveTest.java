package dev.arak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import dev.arak.kernels.band.Bands;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.testmatrices.ModelProblem;
import java.lang.management.ManagementFactory;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Many right-hand sides at once, and in place. */
class BlockSolveTest {
    @BeforeAll
    @Timeout(120)
    static void compileTheBands() throws InterruptedException {
        while (!Bands.areReady(300, 400_000)) {
            Thread.sleep(1);
        }
    }

    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    @ParameterizedTest
    @MethodSource("dev.arak.InPlaceTest#loops")
    void columnsInPlaceGetTheBitsOfAMatrixOfThem(SparseMatrix a, Engine engine) {
        Factorization f =
                Arak.analyze(a, Options.builder().engine(engine).build()).factorize(a);
        DenseMatrix b = Systems.rightHandSides(a.rows(), 37, a.isComplex());
        Columns columns = Columns.of(b, a.isComplex(), a.rows() + 2);
        for (Transpose transpose : Transpose.values()) {
            DenseMatrix x = f.solve(b, transpose).x();
            assertThat(Systems.backwardError(Systems.transposed(a, transpose), x, b))
                    .isLessThan(1e-14);
            boolean buffered = transpose == Transpose.PLAIN;
            assertThat(columns.solve(f, transpose, true, buffered)).isEqualTo(x);
            assertThat(columns.solve(f, transpose, false, !buffered)).isEqualTo(f.solveUnchecked(b, transpose));
        }
    }

    @ParameterizedTest
    @MethodSource("dev.arak.InPlaceTest#loops")
    void aStepWithBlocksOfSeveralWidthsAllocatesNothing(SparseMatrix a, Engine engine) {
        Factorization f = Arak.analyze(
                        a,
                        Options.builder()
                                .engine(engine)
                                .threads(1)
                                .shortLived(true)
                                .build())
                .factorize(a);
        DoubleBuffer sides = Columns.of(Systems.rightHandSides(a.rows(), 37, a.isComplex()), a.isComplex(), a.rows())
                .values();
        DoubleBuffer b = DoubleBuffer.allocate(sides.capacity());
        long least = Long.MAX_VALUE;
        // Having the vector loops compiled allocates for a while.
        for (int step = 0; step < 2000 && least > 0; step++) {
            b.put(0, sides.array());
            long before = THREADS.getCurrentThreadAllocatedBytes();
            f.solve(b, 37, a.rows(), Transpose.PLAIN);
            f.solveUnchecked(b.array(), 9, a.rows(), Transpose.NONE);
            least = Math.min(least, THREADS.getCurrentThreadAllocatedBytes() - before);
        }
        assertThat(least).isZero();
    }

    @ParameterizedTest
    @MethodSource("dev.arak.InPlaceTest#loops")
    void aBlockIsCheckedAgainstTheNewValues(SparseMatrix a, Engine engine) {
        Factorization f =
                Arak.analyze(a, Options.builder().engine(engine).build()).factorize(a);
        DenseMatrix b = Systems.rightHandSides(a.rows(), 5, false);
        for (int step = 1; step < 4; step++) {
            double growth = 1 + 0.1 * step;
            SparseMatrix next = Systems.times(a, (i, j) -> i == j ? growth : 1);
            f.refactorize(next);
            Solution solution = f.solve(b);
            assertThat(solution.refinementSteps()).isLessThan(3);
            assertThat(Systems.backwardError(next, solution.x(), b)).isCloseTo(solution.backwardError(), within(3e-16));
        }
    }

    enum Shape {
        INDEFINITE,
        GENERAL;

        SparseMatrix matrix() {
            return Systems.random(
                    this == GENERAL ? Systems.Kind.GENERAL : Systems.Kind.SYMMETRIC, 300, 0.01, false, new Random(1));
        }
    }

    /** With single loads among the columns, and for one matrix with 2×2 pivots and steps of refinement. */
    @ParameterizedTest
    @EnumSource(Shape.class)
    void aBandGetsTheBitsAndTheVerdictsOfItsColumns(Shape shape) {
        SparseMatrix a = shape.matrix();
        Factorization f =
                Arak.analyze(a, Options.builder().engine(Engine.COLUMN).build()).factorize(a);
        double[] values = new Random(2).doubles(300 * 11, -1, 1).toArray();
        Arrays.fill(values, 301, 899, 0);
        DenseMatrix b = DenseMatrix.of(300, 11, values);
        for (Transpose transpose : List.of(Transpose.NONE, Transpose.PLAIN)) {
            Solution block = f.solve(b, transpose);
            List<Solution> alone = IntStream.range(0, 11)
                    .mapToObj(j -> f.solve(DenseMatrix.of(300, 1, b.realColumn(j)), transpose))
                    .toList();
            IntStream.range(0, 11)
                    .forEach(j -> assertThat(block.x().realColumn(j))
                            .isEqualTo(alone.get(j).x().realColumn(0)));
            assertThat(alone.stream().mapToDouble(Solution::backwardError).max())
                    .hasValue(block.backwardError());
            assertThat(alone.stream()
                            .mapToDouble(Solution::componentwiseBackwardError)
                            .max())
                    .hasValue(block.componentwiseBackwardError());
            assertThat(shape == Shape.GENERAL
                            || (block.refinementSteps() > 0 && f.statistics().twoByTwoPivots() > 0))
                    .isTrue();
        }
    }

    @Test
    void aRepairGoesOnWithTheBlockThatFailed() {
        SparseMatrix a = ModelProblem.LAP3D.generate(14);
        SparseMatrix shifted = Systems.times(a, (i, j) -> i == j ? 1 - (1 - Math.cos(Math.PI / 15)) * (1 - 1e-9) : 1);
        Factorization f = Arak.analyze(
                        shifted, Options.builder().precision(Precision.MIXED).build())
                .factorize(shifted);
        assertThat(f.isApproximate()).isEqualTo(f.discardedFactors() == 0);
        double[] values = new double[a.rows() * 35];
        Arrays.fill(values, a.rows() * 33, values.length, 1);
        DenseMatrix b = DenseMatrix.of(a.rows(), 35, values);
        assertThat(Systems.backwardError(
                        shifted, Columns.of(b, false, a.rows()).solve(f, Transpose.NONE, true, false), b))
                .isLessThan(1e-14);
        assertThat(f.discardedFactors()).isPositive();
    }

    @Test
    void columnsThatDoNotFitOrAreNotFiniteAreLeftAlone() {
        SparseMatrix a = Systems.chain(3);
        Factorization f = Arak.analyze(a).factorize(a);
        for (int spoiled : new int[] {4, 119}) {
            double[] b = new double[120];
            Arrays.fill(b, 1);
            b[spoiled] = Double.POSITIVE_INFINITY;
            double[] given = b.clone();
            assertThatThrownBy(() -> f.solve(b, 40, 3, Transpose.NONE))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining("finite");
            assertThatThrownBy(() -> f.solveUnchecked(DoubleBuffer.wrap(b), 40, 3, Transpose.NONE))
                    .hasMessageContaining("finite");
            assertThatThrownBy(() -> f.solve(b, 41, 3, Transpose.NONE))
                    .hasMessageContaining("take 123 numbers, and there are 120");
            assertThatThrownBy(() -> f.solve(b, 2, 2, Transpose.NONE)).hasMessageContaining("leading dimension is 2");
            assertThatThrownBy(() -> f.solve(b, -1, 3, Transpose.NONE)).hasMessageContaining("cannot be -1");
            assertThatThrownBy(() -> f.solve(b, 3, Integer.MAX_VALUE, Transpose.NONE))
                    .hasMessageContaining("there are 120");
            f.solve(b, 0, 3, Transpose.NONE);
            assertThat(b).isEqualTo(given);
        }
    }

    @Test
    void aSolveThatMissesTheToleranceKeepsItsBestSolution() {
        SparseMatrix a = ModelProblem.CONVDIFF.generate(5);
        Factorization f =
                Arak.analyze(a, Options.builder().tolerance(1e-19).build()).factorize(a);
        DenseMatrix b = Systems.rightHandSides(a.rows(), 34, false);
        InaccurateSolutionException miss = catchThrowableOfType(InaccurateSolutionException.class, () -> f.solve(b));
        assertThat(Systems.backwardError(a, miss.solution().orElseThrow().x(), b))
                .isLessThan(1e-15);
        assertThat(miss.solution().orElseThrow().componentwiseBackwardError()).isGreaterThan(1e-19);

        double[] x = b.realColumn(0);
        miss = catchThrowableOfType(InaccurateSolutionException.class, () -> f.solve(x, x, Transpose.NONE));
        assertThat(x).isEqualTo(b.realColumn(0));
        assertThat(Systems.backwardError(a, miss.solution().orElseThrow().x(), DenseMatrix.of(a.rows(), 1, x)))
                .isLessThan(1e-15);
    }

    @Test
    void aBoundedRefinementTellsWhatItReached() {
        SparseMatrix a = ModelProblem.LAP3D.generate(6);
        Factorization f = Arak.analyze(
                        a, Options.builder().precision(Precision.MIXED).build())
                .factorize(a);
        DenseMatrix b = Systems.rightHandSides(a.rows(), 4, false);
        double before = 1;
        for (int steps = 0; steps < 2; steps++) {
            Solution solution = f.solveBestEffort(b, Transpose.NONE, steps);
            assertThat(solution.refinementSteps()).isEqualTo(steps);
            assertThat(solution.backwardError())
                    .isBetween(1e-15, 1e-4 * before)
                    .isCloseTo(Systems.backwardError(a, solution.x(), b), within(3e-16));
            before = solution.backwardError();
        }
        assertThat(f.solveBestEffort(b, Transpose.NONE, 100).x())
                .isEqualTo(f.solve(b).x());
        assertThatThrownBy(() -> f.solveBestEffort(b, Transpose.NONE, -1)).isInstanceOf(IllegalArgumentException.class);
    }
}
