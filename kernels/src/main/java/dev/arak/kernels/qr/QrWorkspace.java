package dev.arak.kernels.qr;

import static dev.arak.kernels.fp64.micro.Sliver.ROWS;

import dev.arak.kernels.fp64.dense.Block;
import dev.arak.kernels.fp64.dense.Gemm;
import dev.arak.kernels.fp64.micro.MicroKernels;

/** The scratch space of one thread, for factorizing fronts and for solving with them. */
public final class QrWorkspace {
    final int planes;

    /** The two products of a block reflector keep a mapping each. */
    final Gemm narrow;

    final Gemm wide;
    final Block weights;

    /** The two planes of a sum for each column of a sliver. */
    final double[] sums = new double[2 * ROWS];

    private final Segments vector;

    /** The plain loops give the same bits as the vector ones. */
    public QrWorkspace(boolean complex, boolean vectorized) {
        planes = complex ? 2 : 1;
        MicroKernels micro = MicroKernels.of(vectorized);
        narrow = new Gemm(micro, planes);
        wide = new Gemm(micro, planes);
        weights = new Block(planes);
        vector = new Segments(0, complex);
    }

    Segments vector(int length) {
        if (vector.re.length < length) {
            vector.resize(2 * length);
        }
        return vector;
    }
}
