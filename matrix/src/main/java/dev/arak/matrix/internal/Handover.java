package dev.arak.matrix.internal;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Passes arrays into and out of a public matrix without a copy, which no public method may do. Each class of matrix
 * grants its own as it is initialized.
 *
 * @param <A> the arrays of that class
 */
public abstract class Handover<A> {
    private static @Nullable Handover<DenseArrays> dense;
    private static @Nullable Handover<SparseArrays> sparse;

    public abstract A arraysOf(Object matrix);

    public abstract Object matrixOf(A arrays);

    public static void grantDense(Handover<DenseArrays> granted) {
        dense = granted;
    }

    public static void grantSparse(Handover<SparseArrays> granted) {
        sparse = granted;
    }

    public static Handover<DenseArrays> dense() {
        return Objects.requireNonNull(dense);
    }

    public static Handover<SparseArrays> sparse() {
        return Objects.requireNonNull(sparse);
    }
}
