package dev.arak.kernels.fp64.micro;

import dev.arak.kernels.Fence;
import dev.arak.kernels.Training;
import dev.arak.threads.Failures;
import java.lang.invoke.MethodHandles;

/** The {@link VectorMicroKernels}, each behind a {@link Fence}. */
final class FencedMicroKernels implements MicroKernels {
    private static final Fence MULTIPLY = fence("multiply", MicroTraining.FACTORIZATION);
    private static final Fence SCATTER = fence("scatter", MicroTraining.FACTORIZATION);
    private static final Fence SUBSTITUTE = fence("substitute", MicroTraining.FACTORIZATION);
    private static final Fence SCALE = fence("scale", MicroTraining.FACTORIZATION);
    private static final Fence IS_BOUNDED = fence("isBounded", MicroTraining.FACTORIZATION);
    private static final Fence SUBTRACT_PRODUCT = fence("subtractProduct", MicroTraining.SOLVE);
    private static final Fence ADD_TRANSPOSED_PRODUCT = fence("addTransposedProduct", MicroTraining.SOLVE);
    private static final Fence SUBTRACT_PRODUCTS = fence("subtractProducts", MicroTraining.SOLVE);
    private static final Fence ADD_TRANSPOSED_PRODUCTS = fence("addTransposedProducts", MicroTraining.SOLVE);
    private static final Fence SUBTRACT_FROM_ROWS = fence("subtractFromRows", MicroTraining.BLOCK_SOLVE);
    private static final Fence ADD_TO_COLUMNS = fence("addToColumns", MicroTraining.BLOCK_SOLVE);
    private static final Fence ADD_MULTIPLE = fence("addMultiple", MicroTraining.BLOCK_SOLVE);

    private FencedMicroKernels() {}

    /** Returns the interface, so that callers load this class, and with it the vector module, only when they call. */
    static MicroKernels create() {
        return new FencedMicroKernels();
    }

    private static Fence fence(String name, Training training) {
        return new Fence(MethodHandles.lookup(), VectorMicroKernels.class, name, training);
    }

    @Override
    public int lanes() {
        return Vectors.LANES;
    }

    @Override
    public void multiply(
            int slivers, double[] a, int aAt, int aGap, double[] b, int bAt, int depth, double[] c, int cAt, int cGap) {
        try {
            MULTIPLY.loop.invokeExact(slivers, a, aAt, aGap, b, bAt, depth, c, cAt, cGap);
        } catch (Throwable failure) {
            throw Failures.rethrow(failure);
        }
    }

    @Override
    public void scatter(
            double[] c, int cAt, int[] rowAt, int top, int[] columnAt, int columns, double[] target, int targetAt) {
        try {
            SCATTER.loop.invokeExact(c, cAt, rowAt, top, columnAt, columns, target, targetAt);
        } catch (Throwable failure) {
            throw Failures.rethrow(failure);
        }
    }

    @Override
    public void substitute(double[] a, int aAt, int depth, double[] c, int cAt, double[] t, int tAt) {
        try {
            SUBSTITUTE.loop.invokeExact(a, aAt, depth, c, cAt, t, tAt);
        } catch (Throwable failure) {
            throw Failures.rethrow(failure);
        }
    }

    @Override
    public void scale(double[] a, int aAt, int depth, double[] factors) {
        try {
            SCALE.loop.invokeExact(a, aAt, depth, factors);
        } catch (Throwable failure) {
            throw Failures.rethrow(failure);
        }
    }

    @Override
    public boolean isBounded(double[] a, int aAt, int depth, double limit) {
        try {
            return (boolean) IS_BOUNDED.loop.invokeExact(a, aAt, depth, limit);
        } catch (Throwable failure) {
            throw Failures.rethrow(failure);
        }
    }

    @Override
    public void subtractProduct(double[] a, int aAt, int depth, double[] x, double[] y, int yAt) {
        try {
            SUBTRACT_PRODUCT.loop.invokeExact(a, aAt, depth, x, y, yAt);
        } catch (Throwable failure) {
            throw Failures.rethrow(failure);
        }
    }

    @Override
    public void addTransposedProduct(double[] a, int aAt, int depth, double[] y, int yAt, double[] sums) {
        try {
            ADD_TRANSPOSED_PRODUCT.loop.invokeExact(a, aAt, depth, y, yAt, sums);
        } catch (Throwable failure) {
            throw Failures.rethrow(failure);
        }
    }

    @Override
    public void subtractProducts(double[] a, int aAt, int aGap, int depth, double[] x, double[] y, int yAt, int yGap) {
        try {
            SUBTRACT_PRODUCTS.loop.invokeExact(a, aAt, aGap, depth, x, y, yAt, yGap);
        } catch (Throwable failure) {
            throw Failures.rethrow(failure);
        }
    }

    @Override
    public void addTransposedProducts(
            double[] a, int aAt, int aGap, int depth, double[] y, int yAt, int yGap, double[] sums) {
        try {
            ADD_TRANSPOSED_PRODUCTS.loop.invokeExact(a, aAt, aGap, depth, y, yAt, yGap, sums);
        } catch (Throwable failure) {
            throw Failures.rethrow(failure);
        }
    }

    @Override
    public void subtractFromRows(
            double[] a, int aAt, int depth, double[] v, int vAt, double[] y, int yAt, int[] rowAt) {
        try {
            SUBTRACT_FROM_ROWS.loop.invokeExact(a, aAt, depth, v, vAt, y, yAt, rowAt);
        } catch (Throwable failure) {
            throw Failures.rethrow(failure);
        }
    }

    @Override
    public void addToColumns(double[] a, int aAt, int depth, double[] v, int vAt, double[] x, int xAt, int[] rowAt) {
        try {
            ADD_TO_COLUMNS.loop.invokeExact(a, aAt, depth, v, vAt, x, xAt, rowAt);
        } catch (Throwable failure) {
            throw Failures.rethrow(failure);
        }
    }

    @Override
    public void addMultiple(double factor, double[] x, int xAt, int xGap, double[] y, int yAt, int yGap, int bands) {
        try {
            ADD_MULTIPLE.loop.invokeExact(factor, x, xAt, xGap, y, yAt, yGap, bands);
        } catch (Throwable failure) {
            throw Failures.rethrow(failure);
        }
    }
}
