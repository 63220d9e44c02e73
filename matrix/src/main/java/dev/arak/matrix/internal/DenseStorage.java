package dev.arak.matrix.internal;

import dev.arak.matrix.DenseMatrix;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A dense matrix's own column-major arrays. The solver reads right-hand sides and fills solutions through it, since
 * copies of many columns would take longer than solving for them.
 */
@SuppressWarnings("ArrayRecordComponent")
public record DenseStorage(int rows, int columns, double[] real, double @Nullable [] imaginary) {
    private static @Nullable Function<DenseMatrix, DenseStorage> open;
    private static @Nullable Function<DenseStorage, DenseMatrix> adopt;

    /** Called as {@link DenseMatrix} is initialized. */
    public static void grant(Function<DenseMatrix, DenseStorage> opener, Function<DenseStorage, DenseMatrix> adopter) {
        open = opener;
        adopt = adopter;
    }

    /** The arrays may only be read. */
    public static DenseStorage of(DenseMatrix matrix) {
        return Objects.requireNonNull(open).apply(matrix);
    }

    /** Zeros in the shape of a matrix. */
    public static DenseStorage like(DenseMatrix matrix, boolean complex) {
        int length = matrix.rows() * matrix.columns();
        return new DenseStorage(
                matrix.rows(), matrix.columns(), new double[length], complex ? new double[length] : null);
    }

    /**
     * Hands the arrays over to a matrix.
     *
     * @throws IllegalArgumentException if a value is not finite
     */
    public DenseMatrix seal() {
        return Objects.requireNonNull(adopt).apply(this);
    }
}
