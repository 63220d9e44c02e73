package dev.arak.commonsmath;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arak.InaccurateSolutionException;
import dev.arak.Method;
import dev.arak.Options;
import dev.arak.testmatrices.ModelProblem;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.commons.math3.exception.ConvergenceException;
import org.apache.commons.math3.exception.DimensionMismatchException;
import org.apache.commons.math3.exception.NotFiniteNumberException;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.ConjugateGradient;
import org.apache.commons.math3.linear.DecompositionSolver;
import org.apache.commons.math3.linear.DiagonalMatrix;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.NonPositiveDefiniteMatrixException;
import org.apache.commons.math3.linear.NonSquareMatrixException;
import org.apache.commons.math3.linear.OpenMapRealMatrix;
import org.apache.commons.math3.linear.OpenMapRealVector;
import org.apache.commons.math3.linear.PreconditionedIterativeLinearSolver;
import org.apache.commons.math3.linear.RealLinearOperator;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.linear.SingularMatrixException;
import org.apache.commons.math3.linear.SymmLQ;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ArakDecompositionSolverTest {
    private final Random random = new Random(1);

    @Test
    void agreesWithTheLibrarysLu() {
        RealMatrix a = tridiagonal(40, -1, 4, 2);
        DecompositionSolver lu = new LUDecomposition(a).getSolver();
        DecompositionSolver solver = new ArakDecompositionSolver(a);
        RealVector b = new OpenMapRealVector(vector(40));
        RealMatrix block = vector(40).outerProduct(vector(3));

        assertThat(solver.isNonSingular()).isTrue();
        assertThat(solver.solve(b).getLInfDistance(lu.solve(b))).isLessThan(1e-14);
        assertThat(solver.solve(block).subtract(lu.solve(block)).getNorm()).isLessThan(1e-14);
        assertThat(solver.getInverse().subtract(lu.getInverse()).getNorm()).isLessThan(1e-14);
    }

    @Test
    void reportsASingularMatrixWhenItIsUsed() {
        var solver = new ArakDecompositionSolver(MatrixUtils.createRealMatrix(new double[][] {{1, 2}, {3, 6}}));
        assertThat(solver.isNonSingular()).isFalse();
        assertThatThrownBy(() -> solver.solve(vector(2))).isInstanceOf(SingularMatrixException.class);
        assertThatThrownBy(solver::getInverse).isInstanceOf(SingularMatrixException.class);
        assertThatThrownBy(solver::preconditioner).isInstanceOf(SingularMatrixException.class);
    }

    @Test
    void refusesMatricesWithTheLibrarysExceptions() {
        Options cholesky = Options.builder().method(Method.CHOLESKY).build();
        assertThatThrownBy(() -> new ArakDecompositionSolver(new OpenMapRealMatrix(2, 3)))
                .isInstanceOf(NonSquareMatrixException.class);
        assertThatThrownBy(() -> new ArakDecompositionSolver(diagonal(1, Double.NaN)))
                .isInstanceOf(NotFiniteNumberException.class);
        assertThatExceptionOfType(NonPositiveDefiniteMatrixException.class)
                .isThrownBy(() -> new ArakDecompositionSolver(diagonal(1, -1, 1), cholesky))
                .satisfies(failure -> assertThat(failure.getRow()).isEqualTo(1));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new ArakDecompositionSolver(ModelProblem.HELMHOLTZ.generate(2)))
                .withMessageContaining("complex");
    }

    @Test
    void refusesRightHandSidesWithTheLibrarysExceptions() {
        var solver = new ArakDecompositionSolver(diagonal(1e-200, 1e-200));
        assertThatThrownBy(() -> solver.solve(vector(3))).isInstanceOf(DimensionMismatchException.class);
        assertThatThrownBy(() -> solver.solve(diagonal(1))).isInstanceOf(DimensionMismatchException.class);
        assertThatThrownBy(() -> solver.preconditioner().operate(vector(3)))
                .isInstanceOf(DimensionMismatchException.class);
        assertThatThrownBy(() -> solver.solve(new ArrayRealVector(2, Double.NaN)))
                .isInstanceOf(NotFiniteNumberException.class);
        assertThatThrownBy(() -> solver.solve(new ArrayRealVector(2, 1e200)))
                .isInstanceOf(ConvergenceException.class)
                .hasCauseInstanceOf(InaccurateSolutionException.class);
    }

    static Stream<PreconditionedIterativeLinearSolver> iterativeSolvers() {
        return Stream.of(new ConjugateGradient(1000, 1e-12, true), new SymmLQ(1000, 1e-12, true));
    }

    @ParameterizedTest
    @MethodSource("iterativeSolvers")
    void preconditionsANearbyMatrix(PreconditionedIterativeLinearSolver iterative) {
        OpenMapRealMatrix a = tridiagonal(150, -1, 2.01, -1);
        RealLinearOperator preconditioner = new ArakDecompositionSolver(a).preconditioner();
        a.addToEntry(10, 10, 1);
        a.addToEntry(90, 90, 2);
        RealVector b = vector(150);

        RealVector x = iterative.solve(a, preconditioner, b);

        // A change of rank two takes three steps; the start counts too, and rounding may add one.
        assertThat(iterative.getIterationManager().getIterations()).isLessThanOrEqualTo(5);
        assertThat(a.operate(x).getLInfDistance(b)).isLessThan(1e-11);
    }

    @Test
    void thePreconditionerTransposes() {
        RealMatrix a = tridiagonal(20, -1, 4, 2);
        RealLinearOperator inverse = new ArakDecompositionSolver(a).preconditioner();
        RealVector x = vector(20);
        assertThat(inverse.isTransposable()).isTrue();
        assertThat(inverse.operate(a.operate(x)).getLInfDistance(x)).isLessThan(1e-14);
        assertThat(inverse.operateTranspose(a.preMultiply(x)).getLInfDistance(x))
                .isLessThan(1e-14);
    }

    private RealVector vector(int length) {
        return new ArrayRealVector(random.doubles(length, -1, 1).toArray());
    }

    private static RealMatrix diagonal(double... values) {
        return new DiagonalMatrix(values);
    }

    private static OpenMapRealMatrix tridiagonal(int order, double below, double diagonal, double above) {
        var a = new OpenMapRealMatrix(order, order);
        for (int i = 0; i < order; i++) {
            a.setEntry(i, i, diagonal);
            if (i > 0) {
                a.setEntry(i, i - 1, below);
                a.setEntry(i - 1, i, above);
            }
        }
        return a;
    }
}
