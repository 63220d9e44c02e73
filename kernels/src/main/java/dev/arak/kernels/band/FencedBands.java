package dev.arak.kernels.band;

import dev.arak.kernels.Fence;
import dev.arak.threads.Failures;
import java.lang.invoke.MethodHandles;

/** The {@link VectorBands}, each behind a {@link Fence}. */
final class FencedBands {
    private static final Fence SUBTRACT = fence("subtract");
    private static final Fence SCALE = fence("scale");
    private static final Fence RAISE = fence("raise");
    private static final Fence SCREEN = fence("screen");
    private static final Fence RESIDUAL = fence("residual");

    private FencedBands() {}

    private static Fence fence(String name) {
        return new Fence(MethodHandles.lookup(), VectorBands.class, name, Bands.TRAINING);
    }

    static void subtract(
            double[] x, int[] targets, int[] sources, double[] values, int offset, int first, int count, int step) {
        try {
            SUBTRACT.loop.invokeExact(x, targets, sources, values, offset, first, count, step);
        } catch (Throwable failure) {
            throw Failures.rethrow(failure);
        }
    }

    static void scale(double[] x, double[] factors, int from, int to) {
        try {
            SCALE.loop.invokeExact(x, factors, from, to);
        } catch (Throwable failure) {
            throw Failures.rethrow(failure);
        }
    }

    static void raise(double[] band, int first, double[] weights, int from, int to, double[] maxima, int row) {
        try {
            RAISE.loop.invokeExact(band, first, weights, from, to, maxima, row);
        } catch (Throwable failure) {
            throw Failures.rethrow(failure);
        }
    }

    static void screen(double[] sides, double[] residuals, double[] sizes, int rows, double[] figures, double[] kept) {
        try {
            SCREEN.loop.invokeExact(sides, residuals, sizes, rows, figures, kept);
        } catch (Throwable failure) {
            throw Failures.rethrow(failure);
        }
    }

    static void residual(
            RowIndex a,
            double[] values,
            double[] x,
            int from,
            int to,
            double[] sides,
            double[] residuals,
            double[] sizes) {
        try {
            RESIDUAL.loop.invokeExact(a, values, x, from, to, sides, residuals, sizes);
        } catch (Throwable failure) {
            throw Failures.rethrow(failure);
        }
    }
}
