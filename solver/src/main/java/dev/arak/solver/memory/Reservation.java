package dev.arak.solver.memory;

import dev.arak.InsufficientMemoryException;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/** The memory of one factorization under way, held against the heap and against the caller's limit. Thread-safe. */
public final class Reservation implements AutoCloseable {
    private final long limit;
    private final long fresh;
    private final long planned;
    private final AtomicLong taken;
    private long roomToGrow = Long.MAX_VALUE;
    private volatile LongSupplier pending = () -> Long.MAX_VALUE;

    /**
     * Reserves the memory of a plan.
     *
     * @param fresh the part of the planned bytes that is not at hand from an earlier factorization
     */
    public Reservation(long planned, long fresh, long limit) {
        this.limit = limit;
        this.fresh = fresh;
        this.planned = planned;
        taken = new AtomicLong(planned);
        requireWithin(planned, limit, "the factorization");
        Heap.admit(fresh, fresh, "the factorization", this);
    }

    /** Refuses what is over the caller's limit. */
    public static void requireWithin(long bytes, long limit, String what) {
        if (bytes > limit) {
            throw new InsufficientMemoryException(
                    String.format(
                            Locale.ROOT,
                            "%s needs at least %,d bytes, and the memory limit is %,d",
                            what,
                            bytes,
                            limit),
                    bytes);
        }
    }

    /** Sets the growth beyond which the factor counts as overgrown. */
    public void allow(long bytes) {
        roomToGrow = bytes;
    }

    public boolean isBounded() {
        return roomToGrow < Long.MAX_VALUE;
    }

    /** Names what knows how many of the bytes have yet to be allocated. */
    public void follow(LongSupplier pendingBytes) {
        pending = pendingBytes;
    }

    long pendingBytes() {
        return Math.min(fresh, pending.getAsLong());
    }

    /** Takes memory beyond the plan, or with a negative number gives it back. */
    public void grow(long bytes) {
        long total = taken.addAndGet(bytes);
        if (bytes > 0) {
            OvergrowthException.unlessWithin(total - planned, roomToGrow);
            requireWithin(total, limit, "the growing factor");
            Heap.admit(bytes, total - planned, "the growing factor", null);
        }
    }

    @Override
    public void close() {
        Heap.withdraw(this);
    }
}
