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

    private static @Nullable Filler layout;

    /** Puts values that are in a layout's order into a matrix's arrays. */
    public interface Filler {
        Share share(Object layout, int part, int parts);

        /** The scratch space is as long as the matrix's values, unless that is general. */
        void fill(
                Object layout,
                double[] real,
                double @Nullable [] imaginary,
                SparseArrays matrix,
                double[] scratch,
                Share share);
    }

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

    public static void grantLayout(Filler granted) {
        layout = granted;
    }

    public static Filler layout() {
        return Objects.requireNonNull(layout);
    }
}
