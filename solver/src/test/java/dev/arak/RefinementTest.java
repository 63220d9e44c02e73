package dev.arak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.access.DenseStorage;
import dev.arak.solver.driver.Baseline;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.refine.Iterate;
import dev.arak.solver.refine.LinearSystem;
import dev.arak.solver.refine.Refinement;
import dev.arak.solver.vectors.Column;
import dev.arak.solver.vectors.Vector;
import dev.arak.testmatrices.ModelProblem;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RefinementTest {
    /** The matrix, with the factor of another one as its inverse. */
    private static LinearSystem mismatched(SparseMatrix a, SparseMatrix factorized) {
        NumericFactor factor = new Baseline(Arak.analyze(factorized).analyzed)
                .factorize(factorized)
                .whileOpen(made -> made.numeric);
        return new LinearSystem(a, factor, false, Loops.SEQUENTIAL);
    }

    /** With five pivots far too small, plain steps diverge; a Krylov method needs a step for each. */
    @ParameterizedTest
    @EnumSource(names = {"LAP3D", "CONVDIFF", "HELMHOLTZ"})
    void aKrylovMethodTakesOverWhenPlainStepsDiverge(ModelProblem kind) {
        SparseMatrix rough = kind.generate(6);
        SparseMatrix a = Systems.times(rough, (i, j) -> i == j && i % 50 == 0 ? 10 + i : 1);
        DenseMatrix b = Systems.rightHandSides(a.rows(), 1, a.isComplex());
        Vector rightHandSide = Column.of(DenseStorage.of(b), 0, 1, 1).get(0).read(a.isComplex(), Loops.SEQUENTIAL);
        Iterate found = new Refinement(mismatched(a, rough), kind == ModelProblem.LAP3D, false, 1e-14)
                .solve(List.of(rightHandSide.column))
                .get(0);
        DenseStorage x = DenseStorage.like(b, a.isComplex());
        Column.of(x, 0, 1, 1).get(0).write(found.x);
        assertThat(Systems.backwardError(a, x.seal(), b)).isLessThan(1e-14);
        assertThat(found.steps).isBetween(5, 20);
    }

    @Test
    void plainStepsTakeASingleFactorToDoubleAccuracy() {
        SparseMatrix a = ModelProblem.CONVDIFF.generate(8);
        DenseMatrix b = Systems.rightHandSides(a.rows(), 6, false);
        Solution solution = Arak.analyze(
                        a,
                        Options.builder()
                                .precision(Precision.SINGLE)
                                .tolerance(1e-14)
                                .build())
                .factorize(a)
                .solve(b);
        assertThat(solution.refinementSteps()).isBetween(1, 3);
        assertThat(Systems.backwardError(a, solution.x(), b)).isLessThan(1e-14);
    }

    @ParameterizedTest
    @EnumSource(names = {"LAP3D", "CONVDIFF", "HELMHOLTZ"})
    void anOldFactorPreconditionsAChangedMatrixUntilItHasChangedTooMuch(ModelProblem kind) {
        SparseMatrix a = kind.generate(9);
        Factorization old = Arak.analyze(a).factorize(a);
        DenseMatrix b = Systems.rightHandSides(a.rows(), 2, true);
        SparseMatrix near = Systems.times(a.expanded(), (i, j) -> 1 + 0.01 * Math.sin(i + 3.0 * j));
        Solution solution = old.solveChanged(near, b);
        assertThat(Systems.backwardError(near, solution.x(), b)).isLessThan(1e-14);
        assertThat(solution.convergence()[0]).isGreaterThan(1e-6);
        assertThat(solution.convergence()).endsWith(solution.backwardError());
        SparseMatrix far = Systems.times(a.expanded(), (i, j) -> Math.sin((double) i * i + 3.0 * j));
        assertThatThrownBy(() -> old.solveChanged(far, b)).isInstanceOf(InaccurateSolutionException.class);
    }

    /** Summed plainly, the long row's residual would be wrong by about its length times epsilon. */
    @Test
    void aRowOfManyEntriesIsRefinedToFullAccuracy() {
        int order = 200_000;
        SparseMatrix.Builder builder = SparseMatrix.builder(order, order);
        double[] b = new double[order];
        Arrays.fill(b, 0.1);
        b[0] = 0.1 * order;
        for (int i = 0; i < order; i++) {
            builder.add(i, i, 1).add(0, i, i == 0 ? 0 : 1);
        }
        SparseMatrix a = builder.build();
        Solution solution = Arak.analyze(a, Options.builder().tolerance(1e-15).build())
                .factorize(a)
                .solve(DenseMatrix.of(order, 1, b));
        assertThat(solution.refinementSteps()).isPositive();
        assertThat(Math.abs(solution.x().real(0, 0) - 0.1)).isLessThan(1e-11);
    }
}
