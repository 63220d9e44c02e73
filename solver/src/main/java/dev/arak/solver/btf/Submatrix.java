package dev.arak.solver.btf;

import dev.arak.kernels.NumberType;
import dev.arak.matrix.Symmetry;
import dev.arak.matrix.access.SparseStorage;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.scaling.Scaling;

/**
 * A square submatrix on the diagonal of a block triangular form, which one engine factorizes.
 *
 * @param start its first position in the form
 * @param equations ascending, as are the {@code unknowns}
 * @param entries for each of its stored entries, that of the whole matrix
 */
@SuppressWarnings("ArrayRecordComponent")
record Submatrix(int start, int[] equations, int[] unknowns, int[] columnStarts, int[] rows, int[] entries) {
    int order() {
        return unknowns.length;
    }

    /** Its share of a problem. A narrow part is always held exactly, in double precision. */
    Problem of(Problem whole, boolean wide) {
        SparseStorage values = new SparseStorage(
                order(),
                Symmetry.GENERAL,
                columnStarts,
                rows,
                new double[rows.length],
                whole.matrix().isComplex() ? new double[rows.length] : null);
        copy(SparseStorage.of(whole.matrix()), values);
        return wide
                ? whole.with(values.adopt())
                : new Problem(
                        values.adopt(),
                        whole.form(),
                        new NumberType(false, whole.type().complex()),
                        false,
                        0);
    }

    void copy(SparseStorage whole, SparseStorage own) {
        gather(whole.real(), entries, own.real());
        double[] from = whole.imaginary();
        double[] to = own.imaginary();
        if (from != null && to != null) {
            gather(from, entries, to);
        }
    }

    Scaling of(Scaling whole) {
        return new Scaling(
                gather(whole.rows(), equations, new double[order()]),
                gather(whole.columns(), unknowns, new double[order()]));
    }

    private static double[] gather(double[] from, int[] indices, double[] to) {
        for (int k = 0; k < indices.length; k++) {
            to[k] = from[indices[k]];
        }
        return to;
    }
}
