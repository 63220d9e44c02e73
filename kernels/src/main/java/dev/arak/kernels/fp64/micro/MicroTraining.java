package dev.arak.kernels.fp64.micro;

import static dev.arak.kernels.fp64.micro.Sliver.ROWS;
import static dev.arak.kernels.fp64.micro.Sliver.TILE;

import dev.arak.kernels.Training;

/** The micro-kernels that work together move to vectors together, since each move has the JIT compile their callers again. */
abstract class MicroTraining extends Training {
    static final MicroTraining FACTORIZATION = new MicroTraining() {
        @Override
        void exercise(MicroKernels kernels, double[] zeros, int depth, int call) {
            kernels.multiply(kernels.span(), zeros, 0, GAP, zeros, 0, depth, zeros, 4 * GAP, GAP);
            kernels.multiply(
                    1 + call % Math.max(1, kernels.span() - 1), zeros, 0, GAP, zeros, 0, depth, zeros, 4 * GAP, GAP);
            kernels.scatter(zeros, ROWS, Loaded.ROW_OFFSETS, 0, Loaded.OFFSETS, Math.min(depth, TILE), zeros, GAP);
            kernels.substitute(zeros, 0, depth == 0 ? 0 : TILE, zeros, GAP, zeros, 0);
            kernels.substitute(
                    zeros,
                    0,
                    depth == 0 && call % 16 > 0 ? 0 : Math.max(1, Math.min(depth, TILE - 1)),
                    zeros,
                    GAP,
                    zeros,
                    0);
            kernels.scale(zeros, GAP, depth, zeros);
            kernels.isBounded(zeros, 0, depth, call % 2 == 1 ? -1 : 1);
        }
    };

    static final MicroTraining SOLVE = new MicroTraining() {
        @Override
        void exercise(MicroKernels kernels, double[] zeros, int depth, int call) {
            kernels.subtractProduct(zeros, 0, depth, zeros, zeros, GAP);
            kernels.addTransposedProduct(zeros, 0, depth, zeros, GAP, zeros);
            kernels.subtractProducts(zeros, 0, GAP, depth, zeros, zeros, 4 * GAP, ROWS);
            kernels.addTransposedProducts(zeros, 0, GAP, depth, zeros, 4 * GAP, ROWS, zeros);
        }
    };

    static final MicroTraining BLOCK_SOLVE = new MicroTraining() {
        @Override
        void exercise(MicroKernels kernels, double[] zeros, int depth, int call) {
            kernels.subtractFromRows(zeros, 0, depth, zeros, 0, zeros, 4 * GAP, Loaded.OFFSETS);
            kernels.addToColumns(zeros, 0, depth, zeros, 0, zeros, 4 * GAP, Loaded.OFFSETS);
            kernels.addMultiple(1, zeros, 0, 2 * ROWS, zeros, GAP, 2 * ROWS, depth);
        }
    };

    private static final int GAP = 4 * ROWS * ROWS;

    /** Loaded with the Vector API, which takes longer than many a factorization. */
    private static final class Loaded {
        static final MicroKernels VECTORS = FencedMicroKernels.create();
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

    static MicroKernels vectors() {
        return Loaded.VECTORS;
    }

    abstract void exercise(MicroKernels kernels, double[] zeros, int depth, int call);

    @Override
    protected final void exercise(boolean vectors, int depth, int call) {
        exercise(vectors ? Loaded.VECTORS : TieredMicroKernels.PLAIN, Loaded.ZEROS, depth, call);
    }
}
