package dev.arak.matrix.access;

import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.internal.DenseArrays;
import dev.arak.matrix.internal.Entries;
import dev.arak.matrix.internal.Handover;
import dev.arak.matrix.internal.Limits;
import org.jspecify.annotations.Nullable;

/**
 * A dense matrix's own column-major arrays. The solver reads right-hand sides and fills solutions through it, since
 * copies of many columns would take longer than solving for them.
 */
@SuppressWarnings("ArrayRecordComponent")
public record DenseStorage(int rows, int columns, double[] real, double @Nullable [] imaginary) {
    static {
        // A first matrix has its class grant the handover.
        DenseMatrix unused = DenseMatrix.of(0, 0, new double[0]);
    }

    /** The arrays may only be read. */
    public static DenseStorage of(DenseMatrix matrix) {
        DenseArrays arrays = Handover.dense().arraysOf(matrix);
        return new DenseStorage(arrays.rows(), arrays.columns(), arrays.real(), arrays.imaginary());
    }

    /** Zeros in the shape of a matrix. */
    public static DenseStorage like(DenseMatrix matrix, boolean complex) {
        int length = matrix.rows() * matrix.columns();
        return new DenseStorage(
                matrix.rows(), matrix.columns(), new double[length], complex ? new double[length] : null);
    }

    /**
     * Hands the arrays over to a matrix. They must have no spare room, and may only be read from then on.
     *
     * @throws IllegalArgumentException if the shape is not valid, an array does not fit it, or a value is not finite
     */
    public DenseMatrix seal() {
        int length = Limits.denseLength(rows, columns);
        if (real.length != length || (imaginary != null && imaginary.length != length)) {
            throw new IllegalArgumentException("the matrix stores " + length + " entries, and needs as many values");
        }
        Entries.requireFinite(rows, real, imaginary);
        return adopt();
    }

    /** The matrix, unchecked: for values that are known to be finite. */
    public DenseMatrix adopt() {
        return (DenseMatrix) Handover.dense().matrixOf(new DenseArrays(rows, columns, real, imaginary));
    }
}
