package dev.arak.solver.numeric;

import dev.arak.kernels.Sweep;
import dev.arak.matrix.DenseMatrix;
import dev.arak.solver.machine.Loops;
import java.util.ArrayList;
import java.util.List;

/** Hands out the columns of B a block at a time, which bounds the scratch space, and collects those of X. */
public final class Columns {
    private final DenseMatrix b;
    private final boolean complex;
    private final boolean conjugated;
    private Vector x;
    private int solved;

    /** @param conjugated whether to conjugate on the way out and on the way back in */
    public Columns(DenseMatrix b, boolean complex, boolean conjugated, Loops loops) {
        this.b = b;
        this.complex = complex;
        this.conjugated = conjugated;
        x = Vector.zeros(b.columns() == 1 ? 0 : b.rows() * b.columns(), complex, loops);
    }

    public boolean hasNext() {
        return solved < b.columns();
    }

    public List<Vector> nextRightHandSides() {
        List<Vector> block = new ArrayList<>();
        for (int column = solved; column < Math.min(b.columns(), solved + Sweep.WIDEST); column++) {
            double[] re = b.realColumn(column);
            Vector vector = complex ? new Vector(re, b.imaginaryColumn(column), x.loops) : Vector.real(re, x.loops);
            block.add(conjugated ? vector.conjugate() : vector);
        }
        return block;
    }

    public void add(Vector solution) {
        Vector column = conjugated ? solution.conjugate() : solution;
        if (b.columns() == 1) {
            x = column;
        } else {
            System.arraycopy(column.re, 0, x.re, solved * column.re.length, column.re.length);
            System.arraycopy(column.im, 0, x.im, solved * column.im.length, column.im.length);
        }
        solved++;
    }

    public DenseMatrix toMatrix() {
        return complex
                ? DenseMatrix.of(b.rows(), b.columns(), x.re, x.im)
                : DenseMatrix.of(b.rows(), b.columns(), x.re);
    }
}
