package dev.arak.kernels.factor;

import dev.arak.kernels.EntrySink;
import dev.arak.kernels.Pivoting;
import dev.arak.kernels.ScaledEntries;
import java.util.function.LongConsumer;

/**
 * What only a factorization under way needs: the workers' scratch space, backups, and columns on their way to a parent.
 * It builds one factor at a time, and no factor refers to it.
 */
public interface FactorBuilder {

    FactorShape shape();

    /** Has the next factor built in the memory of one that is no longer used, and that a like builder made on the heap. */
    void reuse(Factor spent);

    /** Begins a factor. Called again before {@link #finish}, it goes on in the same panels with other entries. */
    void begin(ScaledEntries entries, Pivoting pivoting);

    /**
     * Has the listener told of memory beyond the plan: of its bytes before delayed pivots take it, just after low-rank blocks
     * have, and of minus those when it is given back. The listener may throw, and is called from any worker.
     */
    void onGrowth(LongConsumer listener);

    /** The bytes of the planned panels that have yet to be allocated; the largest long if that is unknown. Any thread may ask. */
    long pendingBytes();

    /** The largest pivot so far; after a failure, it tells whether growth may be to blame. */
    double largestPivot();

    /** What {@link #begin} was given. */
    ScaledEntries entries();

    Pivoting pivoting();

    /** The kernels and the scratch space of one worker; the same object each time. */
    PanelKernels worker(int index);

    /** The way of panels to and from a device. */
    PanelImages images();

    /** Their way to and from other ranks. */
    PanelTransfers transfers();

    /**
     * After a factorization that stopped at {@link Pivoting#end()}: gives out all of the Schur complement, and zeroes the
     * rows that tie it to the eliminated columns.
     */
    void detachComplement(EntrySink sink);

    /** Of the factor that has just been filled. */
    FrontSizes fronts();

    /** The real operations that compression has saved since {@link #begin}, less those that it took. */
    long savedOperations();

    /** Hands the factor over, and forgets it. After a failure the builder is spent, and the factor good for reuse alone. */
    Factor finish();
}
