package dev.arak.kernels.fp64.micro;

import static dev.arak.kernels.fp64.micro.Sliver.ROWS;
import static dev.arak.kernels.fp64.micro.Sliver.TILE;

import dev.arak.kernels.Training;
import java.util.ArrayList;
import java.util.List;

/** The training of each micro-kernel. */
final class MicroTraining extends Training {
    private enum Loop {
        FULL_PRODUCT,
        PART_PRODUCT,
        SCATTER,
        SUBSTITUTION,
        SCALE,
        BOUND,
        FORWARD,
        BACKWARD,
        FORWARD_STREAMS,
        BACKWARD_STREAMS,
        BAND_FORWARD,
        BAND_BACKWARD,
        BAND_MULTIPLE
    }

    static final List<MicroTraining> ALL = new ArrayList<>();
    static final MicroTraining FULL_PRODUCT = of(Loop.FULL_PRODUCT);
    static final MicroTraining PART_PRODUCT = of(Loop.PART_PRODUCT);
    static final MicroTraining SCATTER = of(Loop.SCATTER);
    static final MicroTraining SUBSTITUTION = of(Loop.SUBSTITUTION);
    static final MicroTraining SCALE = of(Loop.SCALE);
    static final MicroTraining BOUND = of(Loop.BOUND);
    static final MicroTraining FORWARD = of(Loop.FORWARD);
    static final MicroTraining BACKWARD = of(Loop.BACKWARD);
    static final MicroTraining FORWARD_STREAMS = of(Loop.FORWARD_STREAMS);
    static final MicroTraining BACKWARD_STREAMS = of(Loop.BACKWARD_STREAMS);
    static final MicroTraining BAND_FORWARD = of(Loop.BAND_FORWARD);
    static final MicroTraining BAND_BACKWARD = of(Loop.BAND_BACKWARD);
    static final MicroTraining BAND_MULTIPLE = of(Loop.BAND_MULTIPLE);

    private final Loop loop;

    /** Loaded with the Vector API, which takes longer than many a factorization. */
    private static final class Loaded {
        static final MicroKernels VECTORS = FencedMicroKernels.create();
        static final int GAP = 4 * ROWS * ROWS;
        static final double[] ZEROS = new double[8 * GAP];
        static final int[] ROW_OFFSETS = new int[ROWS];
        static final int[] OFFSETS = new int[ROWS];

        static {
            for (int row = 0; row < ROWS; row++) {
                ROW_OFFSETS[row] = row == 2 ? -1 : (row + 1) % ROWS;
                OFFSETS[row] = row * ROWS;
            }
        }
    }

    private MicroTraining(Loop loop) {
        this.loop = loop;
    }

    private static MicroTraining of(Loop loop) {
        ALL.add(new MicroTraining(loop));
        return ALL.get(ALL.size() - 1);
    }

    static MicroKernels vectors() {
        return Loaded.VECTORS;
    }

    @Override
    protected void exercise(boolean vectors, int depth, int call) {
        MicroKernels kernels = vectors ? Loaded.VECTORS : TieredMicroKernels.PLAIN;
        double[] zeros = Loaded.ZEROS;
        int gap = Loaded.GAP;
        switch (loop) {
            case FULL_PRODUCT -> kernels.multiply(kernels.span(), zeros, 0, gap, zeros, 0, depth, zeros, 4 * gap, gap);
            case PART_PRODUCT ->
                kernels.multiply(Math.max(1, kernels.span() - 1), zeros, 0, gap, zeros, 0, depth, zeros, 4 * gap, gap);
            case SCATTER ->
                kernels.scatter(zeros, ROWS, Loaded.ROW_OFFSETS, 0, Loaded.OFFSETS, Math.min(depth, TILE), zeros, gap);
            case SUBSTITUTION -> {
                kernels.substitute(zeros, 0, depth == 0 ? 0 : TILE, zeros, gap, zeros, 0);
                kernels.substitute(zeros, 0, Math.max(1, Math.min(depth, TILE - 1)), zeros, gap, zeros, 0);
            }
            case SCALE -> kernels.scale(zeros, gap, depth, zeros);
            case BOUND -> kernels.isBounded(zeros, 0, depth, call % 64 == 1 ? -1 : 1);
            case FORWARD -> kernels.subtractProduct(zeros, 0, depth, zeros, zeros, gap);
            case BACKWARD -> kernels.addTransposedProduct(zeros, 0, depth, zeros, gap, zeros);
            case FORWARD_STREAMS -> kernels.subtractProducts(zeros, 0, gap, depth, zeros, zeros, 4 * gap, ROWS);
            case BACKWARD_STREAMS -> kernels.addTransposedProducts(zeros, 0, gap, depth, zeros, 4 * gap, ROWS, zeros);
            case BAND_FORWARD -> kernels.subtractFromRows(zeros, 0, depth, zeros, 0, zeros, 4 * gap, Loaded.OFFSETS);
            case BAND_BACKWARD -> kernels.addToColumns(zeros, 0, depth, zeros, 0, zeros, 4 * gap, Loaded.OFFSETS);
            case BAND_MULTIPLE -> kernels.addMultiple(1, zeros, 0, 2 * ROWS, zeros, gap, 2 * ROWS, depth);
        }
    }
}
