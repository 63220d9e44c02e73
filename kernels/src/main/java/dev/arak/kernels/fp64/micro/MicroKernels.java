package dev.arak.kernels.fp64.micro;

import dev.arak.kernels.VectorSupport;

/**
 * The innermost loops, each on one {@link Sliver} of real numbers. Everything above them is the same code on every
 * processor. Below, A is the sliver at {@code a[aAt]}, with {@code depth} columns.
 */
public interface MicroKernels {
    /** The rows that the kernels for many right-hand sides take at once. */
    int QUAD = 4;

    /** The kernels of this JVM, which give the same bits whether or not they ever move to vectors. */
    static MicroKernels of(boolean vectorized) {
        if (!VectorSupport.available()) {
            return new PlainMicroKernels(1);
        }
        return vectorized ? TieredMicroKernels.SHARED : TieredMicroKernels.PLAIN;
    }

    /** Has the vector loops compiled now, and not when they have proved worth it. */
    default void train(boolean allLoops) {}

    /** The most slivers that {@link #multiply} takes at once. */
    default int span() {
        return lanes() == Sliver.ROWS ? 4 : 1;
    }

    /**
     * The {@link Sliver#TILE} columns at {@code c[cAt]} = A·Bᵀ, where B(j, p) is {@code b[bAt + TILE·p + j]}, for slivers
     * that are {@code aGap} apart in A and {@code cGap} in C. A sliver's bits do not depend on those that come with it.
     */
    void multiply(
            int slivers, double[] a, int aAt, int aGap, double[] b, int bAt, int depth, double[] c, int cAt, int cGap);

    /**
     * {@code target[targetAt + rowAt[i] + columnAt[j]]} -= C(i, j) for a sliver's rows i from {@code top} on with
     * {@code rowAt[i] ≥ 0}, where C is the sliver at {@code c[cAt]}, with a column to spare on either side. The target
     * consists of slivers too, and this may rewrite, unchanged, the other rows of those that it touches.
     */
    void scatter(double[] c, int cAt, int[] rowAt, int top, int[] columnAt, int columns, double[] target, int targetAt);

    /**
     * A = (A - C)·T⁻ᵀ for at most a tile of columns, where C is the sliver at {@code c[cAt]}, and T is unit lower
     * triangular and packed like B.
     */
    void substitute(double[] a, int aAt, int depth, double[] c, int cAt, double[] t, int tAt);

    /** Column p of A times {@code factors[p]}. */
    void scale(double[] a, int aAt, int depth, double[] factors);

    /** Whether no entry of A is NaN or larger in magnitude than the limit. */
    boolean isBounded(double[] a, int aAt, int depth, double limit);

    /** The column at {@code y[yAt]} -= A·x. */
    void subtractProduct(double[] a, int aAt, int depth, double[] x, double[] y, int yAt);

    /** Adds Aᵀ·y to {@code sums}, which holds each entry as {@link #lanes()} consecutive partial sums. */
    void addTransposedProduct(double[] a, int aAt, int depth, double[] y, int yAt, double[] sums);

    /** The slivers that the next two kernels read side by side: a core fetches several streams faster than one. */
    default int streams() {
        return lanes() == Sliver.ROWS ? 4 : 2;
    }

    /** {@link #subtractProduct} for {@link #streams} slivers, which are {@code aGap} apart in A and {@code yGap} in y. */
    void subtractProducts(double[] a, int aAt, int aGap, int depth, double[] x, double[] y, int yAt, int yGap);

    /** {@link #addTransposedProduct} for such slivers. */
    void addTransposedProducts(double[] a, int aAt, int aGap, int depth, double[] y, int yAt, int yGap, double[] sums);

    /**
     * For a band of right-hand sides, which is 2·{@link #lanes()} of them, and the {@link #QUAD} rows of a sliver that begin
     * at {@code a[aAt]}: the band at {@code y[yAt + rowAt[i]]} -= Σ A(i, p)·V(p), where the bands V(p) follow each other
     * from {@code v[vAt]}.
     */
    void subtractFromRows(double[] a, int aAt, int depth, double[] v, int vAt, double[] y, int yAt, int[] rowAt);

    /** Its transpose: V(p) += Σ A(i, p) times the band at {@code x[xAt + rowAt[i]]}. */
    void addToColumns(double[] a, int aAt, int depth, double[] v, int vAt, double[] x, int xAt, int[] rowAt);

    /** y += factor·x, on bands that are {@code xGap} apart in x and {@code yGap} in y. */
    void addMultiple(double factor, double[] x, int xAt, int xGap, double[] y, int yAt, int yGap, int bands);

    int lanes();
}
