package dev.arak.solver.scaling;

import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.machine.Operation;

/** Asks again and again whether a scaler suits a matrix whose values change, on as many threads as pay. It allocates nothing. */
public final class ScalerCheck {
    private final Scaler scaler;
    private final SparseMatrix a;
    private final Runnable loop;
    private volatile boolean suits;

    public ScalerCheck(Scaler scaler, SparseMatrix a, Loops loops) {
        this.scaler = scaler;
        this.a = a;
        loop = loops.prepare(
                Operation.NORM,
                scaler instanceof DiagonalScaler ? a.columns() : a.storedEntries(),
                a.columns(),
                this::check);
    }

    private void check(int from, int to) {
        if (!scaler.suits(a, from, to)) {
            suits = false;
        }
    }

    @SuppressWarnings("ReferenceEquality")
    public boolean isFor(Scaler other, SparseMatrix matrix) {
        return other == scaler && matrix == a;
    }

    public boolean passes() {
        suits = true;
        loop.run();
        return suits;
    }
}
