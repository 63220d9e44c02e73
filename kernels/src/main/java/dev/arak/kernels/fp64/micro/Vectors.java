package dev.arak.kernels.fp64.micro;

import dev.arak.kernels.VectorSupport;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** The processor's vectors. A sliver's column is four, two or one of them. */
final class Vectors {

    static final VectorSpecies<Double> SPECIES =
            VectorSpecies.of(double.class, VectorShape.forBitSize(VectorSupport.bits()));
    static final int LANES = SPECIES.length();

    /** Vector {@code first·(LANES + 1) + end} is nonzero in the lanes from first to before end. */
    static final double[] LANE_RANGES = laneRanges();

    private Vectors() {}

    private static double[] laneRanges() {
        double[] ranges = new double[LANES * (LANES + 1) * LANES];
        for (int at = 0; at < ranges.length; at++) {
            int range = at / LANES;
            int lane = at % LANES;
            ranges[at] = lane >= range / (LANES + 1) && lane < range % (LANES + 1) ? 1 : 0;
        }
        return ranges;
    }

    static DoubleVector load(double[] array, int at) {
        return DoubleVector.fromArray(SPECIES, array, at);
    }

    static DoubleVector splat(double value) {
        return DoubleVector.broadcast(SPECIES, value);
    }
}
