package dev.arak.ejml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.arak.Method;
import dev.arak.Options;
import dev.arak.matrix.Symmetry;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.ejml.data.DMatrixRMaj;
import org.ejml.data.DMatrixSparseCSC;
import org.ejml.dense.row.MatrixFeatures_DDRM;
import org.ejml.dense.row.RandomMatrices_DDRM;
import org.ejml.interfaces.linsol.LinearSolverSparse;
import org.ejml.ops.DConvertMatrixStruct;
import org.ejml.sparse.FillReducing;
import org.ejml.sparse.csc.CommonOps_DSCC;
import org.ejml.sparse.csc.RandomMatrices_DSCC;
import org.ejml.sparse.csc.factory.LinearSolverFactory_DSCC;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArakLinearSolverTest {
    private final Random random = new Random(1);
    private final LinearSolverSparse<DMatrixSparseCSC, DMatrixRMaj> solver = new ArakLinearSolver();

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7, 60})
    void agreesWithEjmlsLuAndLeavesItsInputsAlone(int order) {
        DMatrixSparseCSC a = untidy(dominant(order));
        DMatrixRMaj b = RandomMatrices_DDRM.rectangle(order, 5, random);
        int[] rows = a.nz_rows.clone();
        double[] values = a.nz_values.clone();
        double[] given = b.data.clone();
        var x = new DMatrixRMaj(1, 1);

        assertThat(solver.setA(a)).isTrue();
        solver.solve(b, x);

        assertThat(a.nz_rows).isEqualTo(rows);
        assertThat(a.nz_values).isEqualTo(values);
        assertThat(b.data).isEqualTo(given);
        assertThat(solver.modifiesA() || solver.modifiesB()).isFalse();
        assertClose(x, byEjml(a, b));
    }

    @Test
    void solvesInPlaceInAnArrayLongerThanItsContent() {
        DMatrixSparseCSC a = dominant(9);
        DMatrixRMaj b = RandomMatrices_DDRM.rectangle(20, 20, random);
        b.reshape(9, 2, true);
        DMatrixRMaj expected = byEjml(a, b);
        solver.setA(a);
        Arrays.fill(a.nz_values, 0);

        solver.solve(b, b);

        assertClose(b, expected);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 32, 70})
    void solvesSparseRightHandSidesInPlace(int columns) {
        DMatrixSparseCSC a = dominant(30);
        DMatrixSparseCSC b = untidy(RandomMatrices_DSCC.rectangle(30, columns, 2 * columns, random));
        DMatrixRMaj expected = byEjml(a, dense(b));
        solver.setA(a);

        solver.solveSparse(b, b);

        assertThat(CommonOps_DSCC.checkStructure(b) && b.indicesSorted).isTrue();
        assertClose(dense(b), expected);
    }

    @Test
    void storesNoZerosInASparseSolution() {
        var x = new DMatrixSparseCSC(1, 1);
        solver.setA(CommonOps_DSCC.diag(2, 4, 8));
        solver.solveSparse(CommonOps_DSCC.identity(3), x);
        assertThat(Arrays.copyOf(x.nz_values, x.nz_length)).containsExactly(0.5, 0.25, 0.125);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void keepsALockedStructure(boolean lockedFirst) {
        DMatrixSparseCSC a = dominant(25);
        solver.setStructureLocked(lockedFirst);
        assertSolves(a);
        solver.setStructureLocked(true);
        assertThat(solver.isStructureLocked()).isTrue();

        a.nz_values[0] *= -3;
        assertSolves(a);
        assertSolves(untidy(a));
        DMatrixSparseCSC zeros = a.copy();
        Arrays.fill(zeros.nz_values, 0);
        assertThat(solver.setA(zeros)).isFalse();
        assertSolves(a);

        DMatrixSparseCSC other = dominant(25);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> solver.setA(other))
                .withMessageContaining("not the one that was analyzed");
        solver.setStructureLocked(false);
        assertSolves(other);
        assertSolves(dominant(4));
    }

    @Test
    void dropsTheOldFactorWhenAMatrixCannotBeProcessed() {
        DMatrixRMaj b = new DMatrixRMaj(2, 1);
        assertThatIllegalStateException().isThrownBy(() -> solver.solve(b, b));
        for (DMatrixSparseCSC a : new DMatrixSparseCSC[] {
            new DMatrixSparseCSC(2, 2), sparse(1, 2, 3, 6), CommonOps_DSCC.diag(1, Double.NaN)
        }) {
            assertThat(solver.setA(CommonOps_DSCC.identity(2))).isTrue();
            assertThat(solver.setA(a)).isFalse();
            assertThat(solver.quality()).isZero();
            assertThatIllegalStateException().isThrownBy(() -> solver.solve(b, b));
        }
    }

    @Test
    void refusesShapesThatDoNotFit() {
        assertThatIllegalArgumentException().isThrownBy(() -> solver.setA(new DMatrixSparseCSC(2, 3)));
        solver.setA(dominant(3));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> solver.solve(new DMatrixRMaj(4, 1), new DMatrixRMaj(3, 1)));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> solver.solveSparse(new DMatrixSparseCSC(4, 0), new DMatrixSparseCSC(3, 0)));
    }

    @Test
    void standsInForCholeskyOnOneTriangle() {
        var cholesky = new ArakLinearSolver(
                Symmetry.SYMMETRIC, Options.builder().method(Method.CHOLESKY).build());
        DMatrixRMaj b = new DMatrixRMaj(new double[] {1, 2});
        var x = new DMatrixRMaj(2, 1);

        assertThat(cholesky.setA(sparse(1, 5, 0, 1))).isFalse();
        assertThat(cholesky.setA(sparse(4, 1, 0, 3))).isTrue();
        cholesky.solve(b, x);

        assertClose(x, byEjml(sparse(4, 1, 1, 3), b));
    }

    @Test
    void qualityFallsTowardsSingularity() {
        assertThat(quality(CommonOps_DSCC.diag(4, 3, 2, 0.1))).isLessThan(quality(CommonOps_DSCC.diag(4, 3, 2, 1)));
        assertThat(quality(sparse(1, 1, 1, 1 + 1e-10))).isBetween(1e-11, 1e-9);
        assertThat(quality(CommonOps_DSCC.diag(1e200, 1e-200))).isPositive().isLessThan(1e-300);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-280, 3, 1e280})
    void qualityIgnoresScale(double scale) {
        DMatrixSparseCSC a = dominant(40);
        DMatrixSparseCSC scaled = a.createLike();
        CommonOps_DSCC.scale(scale, a, scaled);
        assertThat(quality(scaled)).isCloseTo(quality(a), withinPercentage(1e-9));
    }

    @Test
    void qualitySurvivesAnOrderAtWhichEjmlsUnderflows() {
        DMatrixSparseCSC a = CommonOps_DSCC.diag(random.doubles(5000, 1, 2).toArray());
        LinearSolverSparse<DMatrixSparseCSC, DMatrixRMaj> lu = LinearSolverFactory_DSCC.lu(FillReducing.NONE);
        lu.setA(a);
        assertThat(lu.quality()).isLessThan(Double.MIN_NORMAL);
        assertThat(quality(a)).isBetween(0.5, 0.6);
    }

    private double quality(DMatrixSparseCSC a) {
        assertThat(solver.setA(a)).isTrue();
        return solver.quality();
    }

    private void assertSolves(DMatrixSparseCSC a) {
        DMatrixRMaj b = RandomMatrices_DDRM.rectangle(a.numRows, 2, random);
        DMatrixRMaj x = b.createLike();
        assertThat(solver.setA(a)).isTrue();
        solver.solve(b, x);
        assertClose(x, byEjml(a, b));
    }

    private static void assertClose(DMatrixRMaj x, DMatrixRMaj expected) {
        assertThat(MatrixFeatures_DDRM.isIdentical(x, expected, 1e-14))
                .as("%s is %s", x, expected)
                .isTrue();
    }

    private static DMatrixRMaj byEjml(DMatrixSparseCSC a, DMatrixRMaj b) {
        LinearSolverSparse<DMatrixSparseCSC, DMatrixRMaj> lu = LinearSolverFactory_DSCC.lu(FillReducing.NONE);
        DMatrixRMaj x = b.createLike();
        assertThat(lu.setA(a.copy())).isTrue();
        lu.solve(b.copy(), x);
        return x;
    }

    private DMatrixSparseCSC dominant(int order) {
        DMatrixSparseCSC a = RandomMatrices_DSCC.rectangle(order, order, order * Math.min(order, 4), random);
        for (int i = 0; i < order; i++) {
            a.set(i, i, order + 1);
        }
        return a;
    }

    /** The same matrix with the rows of each column reversed, and rubbish after the end of each array. */
    private static DMatrixSparseCSC untidy(DMatrixSparseCSC a) {
        var untidy = new DMatrixSparseCSC(a.numRows, a.numCols);
        untidy.nz_length = a.nz_length;
        untidy.col_idx = Arrays.copyOf(a.col_idx, a.numCols + 4);
        untidy.nz_rows = new int[a.nz_length + 3];
        untidy.nz_values = new double[a.nz_length + 3];
        Arrays.fill(untidy.nz_rows, -1);
        Arrays.fill(untidy.nz_values, Double.NaN);
        for (int column = 0; column < a.numCols; column++) {
            for (int from = a.col_idx[column], to = a.col_idx[column + 1] - 1; to >= a.col_idx[column]; from++, to--) {
                untidy.nz_rows[to] = a.nz_rows[from];
                untidy.nz_values[to] = a.nz_values[from];
            }
        }
        return untidy;
    }

    private static DMatrixSparseCSC sparse(double... twoByTwo) {
        return DConvertMatrixStruct.convert(new DMatrixRMaj(2, 2, true, twoByTwo), (DMatrixSparseCSC) null, 0);
    }

    private static DMatrixRMaj dense(DMatrixSparseCSC a) {
        return DConvertMatrixStruct.convert(a, (DMatrixRMaj) null);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7, 40})
    void theFactoriesAcceptAndSolveWhatEjmlsOwnDo(int order) {
        DMatrixSparseCSC definite = RandomMatrices_DSCC.symmetricPosDef(order, 0.7, random);
        DMatrixSparseCSC upper = definite.copy();
        DMatrixSparseCSC junkBelow = definite.copy();
        DMatrixSparseCSC indefinite = definite.copy();
        DMatrixSparseCSC singular = definite.copy();
        for (int i = 0; i < order; i++) {
            singular.remove(i, 0);
            singular.remove(0, i);
            for (int j = 0; j < i; j++) {
                upper.remove(i, j);
                junkBelow.set(i, j, random.nextDouble() / order);
            }
        }
        indefinite.set(order - 1, order - 1, -1);
        DMatrixRMaj b = RandomMatrices_DDRM.rectangle(order, 2, random);
        for (boolean cholesky : List.of(true, false)) {
            List<Boolean> verdicts = new ArrayList<>();
            for (DMatrixSparseCSC a : List.of(definite, upper, junkBelow, indefinite, singular)) {
                var theirs = cholesky
                        ? LinearSolverFactory_DSCC.cholesky(FillReducing.NONE)
                        : LinearSolverFactory_DSCC.lu(FillReducing.NONE);
                var ours = cholesky ? ArakLinearSolver.cholesky() : ArakLinearSolver.lu();
                boolean accepted = theirs.setA(a.copy());
                verdicts.add(accepted);
                assertThat(ours.setA(a)).isEqualTo(accepted);
                if (accepted) {
                    var expected = new DMatrixRMaj(order, 2);
                    var x = new DMatrixRMaj(order, 2);
                    theirs.solve(b.copy(), expected);
                    ours.solve(b, x);
                    assertClose(x, expected);
                }
            }
            assertThat(verdicts).containsExactly(true, true, true, !cholesky, false);
        }
    }

    @Test
    void theQualityIsComputedOnceForEachMatrix() {
        solver.setA(dominant(300));
        double first = solver.quality();
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        double second = solver.quality();
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(300 * Double.BYTES);
        assertThat(second).isEqualTo(first);
        solver.setA(CommonOps_DSCC.diag(1, 1e-3));
        assertThat(solver.quality()).isBetween(0.9e-3, 1.1e-3);
    }
}
