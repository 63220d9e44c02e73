package dev.arak.solver.inverse;

import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.access.DenseStorage;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.vectors.Column;
import dev.arak.solver.vectors.Results;
import dev.arak.solver.vectors.Vector;
import java.util.List;
import java.util.stream.IntStream;

/** Some rows of A⁻¹·B for a sparse B, with no check. */
public final class SparseSolve {
    private SparseSolve() {}

    public static DenseMatrix of(NumericFactor factor, SparseMatrix given, int[] unknowns) {
        SparseMatrix b = given.expanded();
        int order = factor.problem().matrix().rows();
        if (b.rows() != order) {
            throw new IllegalArgumentException(
                    "the right-hand side has " + b.rows() + " rows, and the matrix " + order);
        }
        IntStream.of(unknowns)
                .filter(unknown -> unknown < 0 || unknown >= order)
                .findFirst()
                .ifPresent(unknown -> {
                    throw new IllegalArgumentException("there is no unknown " + unknown + " among " + order);
                });
        boolean complex = b.isComplex() || factor.problem().type().complex();
        DenseStorage x = Results.room(unknowns.length, b.columns(), complex);
        if (!factor.triangles()
                .map(triangles -> triangles.solveAlongPaths(b, unknowns, x))
                .orElse(false)) {
            Vector wanted = Vector.zeros(unknowns.length, complex, Loops.SEQUENTIAL);
            for (int column = 0; column < b.columns(); column++) {
                List<Column> whole = List.of(Results.dense(b, column, complex, Loops.SEQUENTIAL).column);
                factor.solve(whole, () -> whole, false);
                new Column(whole.get(0).re(), whole.get(0).im(), 0, unknowns.length, 1).gather(unknowns, wanted);
                Column.of(x, column, column + 1, 1).get(0).write(wanted);
            }
        }
        return Results.sealed(x);
    }
}
