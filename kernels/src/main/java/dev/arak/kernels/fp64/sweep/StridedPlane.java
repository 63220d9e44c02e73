package dev.arak.kernels.fp64.sweep;

import dev.arak.kernels.Fp64;
import dev.arak.kernels.factor.Sweep;
import dev.arak.kernels.fp64.micro.Sliver;

/** Entry k of the right-hand side is {@code y[first + k·step]}, and that of the solution lies likewise in x. */
public abstract class StridedPlane implements Sweep.Plane {
    private final double[] y;
    private final double[] x;

    StridedPlane(double[] y, double[] x) {
        this.y = y;
        this.x = x;
    }

    public static Sweep.Plane of(double[] y, double[] x, int first, int step) {
        return new StridedPlane(y, x) {
            @Override
            int first() {
                return first;
            }

            @Override
            int step() {
                return step;
            }
        };
    }

    abstract int first();

    abstract int step();

    @Override
    public void load(
            int from,
            int to,
            @Fp64 double[] values,
            int offset,
            int[] position,
            @Fp64 double[] scales,
            @Fp64 double factor) {
        for (int i = from, first = first(), step = step(); i < to; i++) {
            y[first + position[i] * step] = Sliver.narrow(values[offset + i] * scales[i] * factor);
        }
    }

    @Override
    public void store(
            int from,
            int to,
            @Fp64 double[] values,
            int offset,
            int[] position,
            @Fp64 double[] scales,
            @Fp64 double factor) {
        for (int i = from, first = first(), step = step(); i < to; i++) {
            values[offset + i] = x[first + position[i] * step] * factor * scales[i];
        }
    }
}
