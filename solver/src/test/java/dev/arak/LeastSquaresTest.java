package dev.arak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.arak.commonsmath.ArakDecompositionSolver;
import dev.arak.ejml.ArakLinearSolver;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.ejml.data.DMatrixRMaj;
import org.ejml.data.DMatrixSparseCSC;
import org.ejml.data.ZMatrixRMaj;
import org.ejml.dense.row.CommonOps_ZDRM;
import org.ejml.ops.DConvertMatrixStruct;
import org.ejml.sparse.csc.CommonOps_DSCC;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Least squares and null spaces, on matrices that are made from their singular values. */
class LeastSquaresTest {
    /** A few complex rotations of neighbouring rows, or real ones: unitary, and still sparse. */
    private static ZMatrixRMaj rotations(int order, boolean complex, Random random) {
        ZMatrixRMaj q = CommonOps_ZDRM.identity(order);
        for (int k = 0; k < 2 * (order - 1); k++) {
            int i = k % (order - 1);
            double angle = random.nextDouble(6);
            double phase = complex ? random.nextDouble(6) : 0;
            ZMatrixRMaj turn = CommonOps_ZDRM.identity(order);
            turn.set(i, i, Math.cos(angle), 0);
            turn.set(i + 1, i + 1, Math.cos(angle), 0);
            turn.set(i, i + 1, Math.sin(angle) * Math.cos(phase), Math.sin(angle) * Math.sin(phase));
            turn.set(i + 1, i, -Math.sin(angle) * Math.cos(phase), Math.sin(angle) * Math.sin(phase));
            q = times(turn, q);
        }
        return q;
    }

    private static ZMatrixRMaj times(ZMatrixRMaj a, ZMatrixRMaj b) {
        ZMatrixRMaj c = new ZMatrixRMaj(a.numRows, b.numCols);
        CommonOps_ZDRM.mult(a, b, c);
        return c;
    }

    private static ZMatrixRMaj adjoint(ZMatrixRMaj a) {
        return CommonOps_ZDRM.transposeConjugate(a, null);
    }

    private static SparseMatrix sparse(ZMatrixRMaj a, boolean complex, boolean hermitian) {
        SparseMatrix.Builder builder = hermitian
                ? SparseMatrix.builder(a.numRows, complex ? Symmetry.HERMITIAN : Symmetry.SYMMETRIC)
                : SparseMatrix.builder(a.numRows, a.numCols);
        for (int i = 0; i < a.numRows; i++) {
            for (int j = 0; j < (hermitian ? i + 1 : a.numCols); j++) {
                if (complex) {
                    builder.add(i, j, a.getReal(i, j), hermitian && i == j ? 0 : a.getImag(i, j));
                } else {
                    builder.add(i, j, a.getReal(i, j));
                }
            }
        }
        return builder.build();
    }

    @ParameterizedTest
    @CsvSource({
        "30, 20, 20, 1e2, false",
        "30, 20, 17, 1e2, false",
        "30, 20, 20, 1e9, false",
        "30, 20, 9, 1e8, false",
        "20, 30, 20, 1e3, false",
        "20, 30, 14, 1e9, false",
        "24, 24, 21, 1e4, false",
        "24, 24, 12, 1e7, true",
        "24, 24, 24, 1e2, true",
        "5, 3, 0, 1, false",
        "1, 7, 1, 1, false"
    })
    void theSolutionIsThePseudoinversesAndTheBasisSpansTheNullSpace(
            int rows, int columns, int rank, double condition, boolean hermitian) {
        for (boolean complex : new boolean[] {false, true}) {
            Random random = new Random(rank);
            ZMatrixRMaj u = rotations(rows, complex, random);
            ZMatrixRMaj v = hermitian ? u : rotations(columns, complex, random);
            ZMatrixRMaj sigma = new ZMatrixRMaj(rows, columns);
            ZMatrixRMaj inverted = new ZMatrixRMaj(columns, rows);
            for (int k = 0; k < rank; k++) {
                double value = (k % 3 == 2 ? -1e5 : 1e5) * Math.pow(condition, -k / Math.max(1.0, rank - 1));
                sigma.set(k, k, value, 0);
                inverted.set(k, k, 1 / value, 0);
            }
            SparseMatrix a = sparse(times(times(u, sigma), adjoint(v)), complex, hermitian);
            DenseMatrix b = Systems.rightHandSides(rows, 2, true);
            ZMatrixRMaj expected = times(times(times(v, inverted), adjoint(u)), Systems.dense(b));
            try (LeastSquares factor = Arak.leastSquares(a)) {
                assertThat(factor.rank()).isEqualTo(rank);
                assertThat(Systems.dense(factor.solve(b)).data)
                        .containsExactly(
                                expected.data, within(1e-13 * condition * CommonOps_ZDRM.elementMaxAbs(expected)));
                ZMatrixRMaj basis = Systems.dense(factor.nullSpace());
                assertThat(basis.numCols).isEqualTo(columns - rank);
                if (rank < columns) {
                    assertThat(times(adjoint(basis), basis).data)
                            .containsExactly(CommonOps_ZDRM.identity(basis.numCols).data, within(1e-13));
                    assertThat(CommonOps_ZDRM.elementMaxAbs(times(Systems.dense(a.toDense()), basis)))
                            .isLessThan(1e5 * 1e-13);
                }
                assertThat(factor.inertia())
                        .isEqualTo(
                                hermitian
                                        ? Optional.of(new Inertia(rank - rank / 3, rank / 3, rows - rank))
                                        : Optional.empty());
            }
        }
    }

    @Test
    void aDenseRowNeedsNoDenseNormalEquations() {
        int n = 30_000;
        SparseMatrix.Builder a = SparseMatrix.builder(n + 1, n);
        IntStream.range(0, n).forEach(j -> a.add(j, j, 1).add(n, j, 1));
        DenseMatrix b = SparseMatrix.builder(n + 1, 1).add(n, 0, n + 1).build().toDense();
        assertThat(Arak.leastSquares(a.build()).solve(b).real(17, 0)).isCloseTo(1, within(1e-12));
    }

    @Test
    void dampingAndTheToleranceDoWhatTheySay() {
        SparseMatrix a = Systems.of(new double[][] {{3, 0, 0}, {0, 1e-6, 0}});
        DenseMatrix b = DenseMatrix.of(2, 1, new double[] {1, 1});
        LeastSquares damped = Arak.leastSquares(a, 4, 0, Options.defaults());
        assertThat(damped.solve(b).realColumn(0))
                .containsExactly(new double[] {3 / 25.0, 1e-6 / (16 + 1e-12), 0}, within(1e-16));
        assertThat(damped.next(a, 0).solve(b).real(1, 0)).isCloseTo(1e6, within(1e-6));
        Options coarse = Options.builder().rankTolerance(1e-4).build();
        assertThat(Arak.leastSquares(a, coarse).rank())
                .as("a unit is no small singular value")
                .isEqualTo(2);
        LeastSquares alike = Arak.leastSquares(Systems.of(new double[][] {{1, 1}, {1, 1 + 1e-6}}), coarse);
        assertThat(alike.rank()).isOne();
        assertThat(alike.solve(b).realColumn(0)).containsExactly(new double[] {0.5, 0.5}, within(1e-6));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Arak.leastSquares(a, -1, 0, Options.defaults()))
                .withMessageContaining("damping");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Arak.leastSquares(
                        a, 0, 0, Options.builder().precision(Precision.MIXED).build()))
                .withMessageContaining("precision");
    }

    @ParameterizedTest
    @CsvSource({"0, 3", "3, 0", "0, 0"})
    void anEmptyMatrixHasTheZeroSolution(int rows, int columns) {
        LeastSquares factor =
                Arak.leastSquares(SparseMatrix.builder(rows, columns).build());
        assertThat(factor.solve(Systems.rightHandSides(rows, 1, false)).realColumn(0))
                .isEqualTo(new double[columns]);
        assertThat(factor.nullSpace().columns()).isEqualTo(columns);
    }

    @Test
    void theAdaptersTakeAnyShape() {
        double[][] rows = {{1, 2, 3}, {2, 4, 6}, {1, 0, 1}, {0, 1, 1}};
        RealMatrix a = MatrixUtils.createRealMatrix(rows);
        RealMatrix expected = new SingularValueDecomposition(a).getSolver().getInverse();
        var commons = ArakDecompositionSolver.leastSquares(a, Options.defaults());
        assertThat(commons.isNonSingular()).isFalse();
        assertThat(commons.getInverse().subtract(expected).getNorm()).isLessThan(1e-13);
        var ejml = ArakLinearSolver.leastSquares(Options.defaults());
        var x = new DMatrixSparseCSC(0, 0);
        assertThat(ejml.setA(DConvertMatrixStruct.convert(new DMatrixRMaj(rows), (DMatrixSparseCSC) null, 0)))
                .isTrue();
        ejml.solveSparse(CommonOps_DSCC.identity(4), x);
        assertThat(x.get(2, 3)).isCloseTo(expected.getEntry(2, 3), within(1e-13));
    }
}
