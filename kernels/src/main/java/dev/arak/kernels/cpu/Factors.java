package dev.arak.kernels.cpu;

import dev.arak.kernels.NumberType;
import dev.arak.kernels.VectorSupport;
import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.disk.Paging;
import dev.arak.kernels.factor.Factor;
import dev.arak.kernels.factor.FactorBuilder;
import dev.arak.kernels.factor.FactorShape;
import dev.arak.kernels.factor.Sweep;
import java.util.Optional;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** The one place that chooses between the kernels in single and in double precision. */
public final class Factors {
    private Factors() {}

    /**
     * A builder of factors, on the heap unless they are paged. Their large arrays are allocated by the workers that first touch them.
     *
     * @param slack the share by which each panel may grow, through delayed pivots, before it has to move
     * @param vectorized whether to run on the Vector API; see {@link VectorSupport}
     */
    public static FactorBuilder builder(FactorShape shape, double slack, boolean vectorized, @Nullable Paging paging) {
        return shape.type().single()
                ? new dev.arak.kernels.fp32.build.PackedBuilder(shape, slack, vectorized, paging)
                : new dev.arak.kernels.fp64.build.PackedBuilder(shape, slack, vectorized, paging);
    }

    /**
     * Reads what {@link Factor#write} wrote.
     *
     * @param admit is told the bytes that the factor takes at least, before any is allocated, and may throw
     */
    public static Factor read(FactorShape shape, boolean vectorized, Decoder in, LongFunction<Optional<Paging>> admit) {
        return shape.type().single()
                ? dev.arak.kernels.fp32.PackedFactor.read(shape, vectorized, in, admit)
                : dev.arak.kernels.fp64.PackedFactor.read(shape, vectorized, in, admit);
    }

    /**
     * Has vector loops compiled now, and returns when they are or the thread is interrupted.
     *
     * @param allLoops or only those that take most of a large factorization's time
     */
    public static void train(NumberType type, boolean allLoops) {
        if (type.single()) {
            dev.arak.kernels.fp32.micro.MicroKernels.of(true).train(allLoops);
        } else {
            dev.arak.kernels.fp64.micro.MicroKernels.of(true).train(allLoops);
        }
    }

    /** One part of a vector whose entries lie so far apart. */
    public static Sweep.Plane plane(double[] values, int first, int spacing) {
        return dev.arak.kernels.fp64.sweep.StridedPlane.of(values, values, first, spacing);
    }
}
