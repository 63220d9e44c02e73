package dev.arak.solver.vectors;

import dev.arak.InaccurateSolutionException;
import dev.arak.kernels.EntrySink;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.access.DenseStorage;
import dev.arak.matrix.internal.Limits;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.memory.Heap;

/** Room for results, dense and sparse. */
public final class Results {
    private Results() {}

    public static DenseStorage room(int rows, int columns, boolean complex) {
        int length = Limits.denseLength(rows, columns);
        Heap.admitArray((long) Double.BYTES * length * (complex ? 2 : 1), "the solution");
        return new DenseStorage(rows, columns, new double[length], complex ? new double[length] : null);
    }

    public static DenseMatrix sealed(DenseStorage x) {
        try {
            return x.seal();
        } catch (IllegalArgumentException notFinite) {
            throw new InaccurateSolutionException("the solution overflows", Double.POSITIVE_INFINITY);
        }
    }

    /** Adds to a matrix, which stays real unless it is to be complex. */
    public static EntrySink sink(SparseMatrix.Builder builder, boolean complex) {
        return complex ? builder::add : (row, column, re, im) -> builder.add(row, column, re);
    }

    /** A column of a general matrix. */
    public static Vector dense(SparseMatrix a, int column, boolean complex, Loops loops) {
        Vector vector = Vector.zeros(a.rows(), complex, loops);
        for (int entry = a.columnStart(column); entry < a.columnStart(column + 1); entry++) {
            vector.re[a.rowIndex(entry)] = a.real(entry);
            if (complex) {
                vector.im[a.rowIndex(entry)] = a.imaginary(entry);
            }
        }
        return vector;
    }
}
