package dev.arak.kernels.fp64.micro;

import dev.arak.kernels.Training;
import dev.arak.kernels.VectorSupport;
import java.util.List;

/** Runs each kernel on plain loops until its vector loops are compiled. Before that, those allocate every vector. */
final class TieredMicroKernels implements MicroKernels {
    static final PlainMicroKernels PLAIN = new PlainMicroKernels(VectorSupport.bits() / Double.SIZE);
    static final MicroKernels SHARED = new TieredMicroKernels();

    private TieredMicroKernels() {}

    @Override
    public int lanes() {
        return PLAIN.lanes();
    }

    @Override
    public void train(boolean allLoops) {
        Training.complete(
                allLoops
                        ? List.of(MicroTraining.FACTORIZATION, MicroTraining.SOLVE, MicroTraining.BLOCK_SOLVE)
                        : List.of(MicroTraining.FACTORIZATION));
    }

    @Override
    public void multiply(
            int slivers, double[] a, int aAt, int aGap, double[] b, int bAt, int depth, double[] c, int cAt, int cGap) {
        if (MicroTraining.FACTORIZATION.isDone(2 * slivers * depth)) {
            MicroTraining.vectors().multiply(slivers, a, aAt, aGap, b, bAt, depth, c, cAt, cGap);
        } else {
            PLAIN.multiply(slivers, a, aAt, aGap, b, bAt, depth, c, cAt, cGap);
        }
    }

    @Override
    public void scatter(
            double[] c, int cAt, int[] rowAt, int top, int[] columnAt, int columns, double[] target, int targetAt) {
        if (MicroTraining.FACTORIZATION.isDone(2 * columns)) {
            MicroTraining.vectors().scatter(c, cAt, rowAt, top, columnAt, columns, target, targetAt);
        } else {
            PLAIN.scatter(c, cAt, rowAt, top, columnAt, columns, target, targetAt);
        }
    }

    @Override
    public void substitute(double[] a, int aAt, int depth, double[] c, int cAt, double[] t, int tAt) {
        if (MicroTraining.FACTORIZATION.isDone(3 * depth)) {
            MicroTraining.vectors().substitute(a, aAt, depth, c, cAt, t, tAt);
        } else {
            PLAIN.substitute(a, aAt, depth, c, cAt, t, tAt);
        }
    }

    @Override
    public void scale(double[] a, int aAt, int depth, double[] factors) {
        if (MicroTraining.FACTORIZATION.isDone(depth)) {
            MicroTraining.vectors().scale(a, aAt, depth, factors);
        } else {
            PLAIN.scale(a, aAt, depth, factors);
        }
    }

    @Override
    public boolean isBounded(double[] a, int aAt, int depth, double limit) {
        return MicroTraining.FACTORIZATION.isDone(depth)
                ? MicroTraining.vectors().isBounded(a, aAt, depth, limit)
                : PLAIN.isBounded(a, aAt, depth, limit);
    }

    @Override
    public void subtractProduct(double[] a, int aAt, int depth, double[] x, double[] y, int yAt) {
        if (MicroTraining.SOLVE.isDone(depth)) {
            MicroTraining.vectors().subtractProduct(a, aAt, depth, x, y, yAt);
        } else {
            PLAIN.subtractProduct(a, aAt, depth, x, y, yAt);
        }
    }

    @Override
    public void addTransposedProduct(double[] a, int aAt, int depth, double[] y, int yAt, double[] sums) {
        if (MicroTraining.SOLVE.isDone(2 * depth)) {
            MicroTraining.vectors().addTransposedProduct(a, aAt, depth, y, yAt, sums);
        } else {
            PLAIN.addTransposedProduct(a, aAt, depth, y, yAt, sums);
        }
    }

    @Override
    public void subtractProducts(double[] a, int aAt, int aGap, int depth, double[] x, double[] y, int yAt, int yGap) {
        if (MicroTraining.SOLVE.isDone(4 * depth)) {
            MicroTraining.vectors().subtractProducts(a, aAt, aGap, depth, x, y, yAt, yGap);
        } else {
            PLAIN.subtractProducts(a, aAt, aGap, depth, x, y, yAt, yGap);
        }
    }

    @Override
    public void addTransposedProducts(
            double[] a, int aAt, int aGap, int depth, double[] y, int yAt, int yGap, double[] sums) {
        if (MicroTraining.SOLVE.isDone(8 * depth)) {
            MicroTraining.vectors().addTransposedProducts(a, aAt, aGap, depth, y, yAt, yGap, sums);
        } else {
            PLAIN.addTransposedProducts(a, aAt, aGap, depth, y, yAt, yGap, sums);
        }
    }

    @Override
    public void subtractFromRows(
            double[] a, int aAt, int depth, double[] v, int vAt, double[] y, int yAt, int[] rowAt) {
        if (MicroTraining.BLOCK_SOLVE.isDone(8 * depth)) {
            MicroTraining.vectors().subtractFromRows(a, aAt, depth, v, vAt, y, yAt, rowAt);
        } else {
            PLAIN.subtractFromRows(a, aAt, depth, v, vAt, y, yAt, rowAt);
        }
    }

    @Override
    public void addToColumns(double[] a, int aAt, int depth, double[] v, int vAt, double[] x, int xAt, int[] rowAt) {
        if (MicroTraining.BLOCK_SOLVE.isDone(8 * depth)) {
            MicroTraining.vectors().addToColumns(a, aAt, depth, v, vAt, x, xAt, rowAt);
        } else {
            PLAIN.addToColumns(a, aAt, depth, v, vAt, x, xAt, rowAt);
        }
    }

    @Override
    public void addMultiple(double factor, double[] x, int xAt, int xGap, double[] y, int yAt, int yGap, int bands) {
        if (MicroTraining.BLOCK_SOLVE.isDone(2 * bands)) {
            MicroTraining.vectors().addMultiple(factor, x, xAt, xGap, y, yAt, yGap, bands);
        } else {
            PLAIN.addMultiple(factor, x, xAt, xGap, y, yAt, yGap, bands);
        }
    }
}
