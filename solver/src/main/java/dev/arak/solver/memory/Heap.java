package dev.arak.solver.memory;

import static dev.arak.solver.memory.Collector.survivors;
import static dev.arak.solver.memory.Collector.usable;
import static dev.arak.solver.memory.Collector.used;

import dev.arak.solver.engine.Failure;
import java.lang.ref.WeakReference;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Refuses work that the heap has no room for, before any allocation can fail: many servers end at their first {@link OutOfMemoryError}. */
public final class Heap {
    /** Small requests are added up, and the heap is looked at once for this many bytes. */
    private static final long STEP = 1 << 20;

    /** What a collector needs to go on working. */
    private static final double HEADROOM_SHARE = 0.08;

    private static final long HEADROOM_BYTES = 8 << 20;

    private static final AtomicLong UNEXAMINED = new AtomicLong();

    /** The factorizations under way, whose memory is promised to them but not all allocated yet. */
    private static final Set<Reservation> PROMISES = ConcurrentHashMap.newKeySet();

    /** Cleared by the next collection. */
    private static WeakReference<Object> canary = new WeakReference<>(new Object());

    private static long admittedSinceCollection;

    /** What was admitted and not yet allocated at the last look. It may have come after the collection since. */
    private static long lastUnallocated;

    /** What a forecast leaves for the JVM's own objects, and for its collector to work in. */
    private static final long RESERVE = 48 << 20;

    private static final double COLLECTOR_SHARE = 0.1;

    private Heap() {}

    /** The bytes that a large request could have, after a collection. */
    public static synchronized long available() {
        collect();
        long limit = usable(Runtime.getRuntime().maxMemory());
        return (long) ((double) limit * (1 - HEADROOM_SHARE))
                - Math.min(HEADROOM_BYTES, limit / 8)
                - promised()
                - used();
    }

    /** Whether so many more bytes fit. */
    public static boolean has(long bytes) {
        return promised() + used() + bytes < Runtime.getRuntime().maxMemory() / 2 || bytes <= available();
    }

    /** The heap to advise for so many live bytes. */
    public static long toHold(long bytes) {
        return (long) ((double) bytes * (1 + COLLECTOR_SHARE)) + RESERVE;
    }

    /**
     * Returns if so many more bytes fit.
     *
     * @param what is to take them, as the subject of a sentence
     * @throws Failure if they do not
     */
    public static void admit(long bytes, String what) {
        admit(bytes, what, null);
    }

    /** The same for one array, which needs a single free stretch: the free space may well lie in two. */
    public static void admitArray(long bytes, String what) {
        admit(2 * bytes, what);
    }

    static void admit(long bytes, String what, @Nullable Reservation promise) {
        if (UNEXAMINED.addAndGet(bytes) >= STEP) {
            examine(bytes, what, promise);
        }
    }

    static void withdraw(Reservation promise) {
        PROMISES.remove(promise);
    }

    /** From the cheapest bound on what is live to the dearest. A collection is asked for only where a refusal is the alternative. */
    private static synchronized void examine(long bytes, String what, @Nullable Reservation promise) {
        long most = Runtime.getRuntime().maxMemory();
        long limit = promised() + used() + bytes < most / 2 ? most : usable(most);
        long room = (long) ((double) limit * (1 - HEADROOM_SHARE)) - Math.min(HEADROOM_BYTES, limit / 8) - bytes;
        if (canary.refersTo(null)) {
            canary = new WeakReference<>(new Object());
            admittedSinceCollection = lastUnallocated;
        }
        long earlier = Math.max(0, UNEXAMINED.getAndSet(0) - bytes);
        if (room < 0
                || (promised() + used() > room
                        && promised() + survivors() + admittedSinceCollection + earlier > room
                        && collect()
                        && promised() + used() > room)) {
            long others = promised() + (room < 0 ? survivors() : used());
            throw Failure.ofMemory(
                    what + " needs " + (bytes >> 20) + " MiB more, and the heap of " + (limit >> 20) + " MiB holds "
                            + (others >> 20) + " MiB already",
                    (long) ((double) (Math.max(others, room) + bytes + 2 * HEADROOM_BYTES) / (1 - HEADROOM_SHARE)));
        }
        admittedSinceCollection += earlier + bytes;
        lastUnallocated = promised() + bytes;
        if (promise != null) {
            PROMISES.add(promise);
        }
    }

    private static long promised() {
        long promised = 0;
        for (Reservation promise : PROMISES) {
            promised += promise.pendingBytes();
        }
        return promised;
    }

    /** Returns false if this JVM ignores the request. Then nothing can tell what is live, and the work is tried. */
    private static boolean collect() {
        Spare.releaseAll();
        return Collector.collect();
    }

    /** The heap has run out after all, to another thread's data or for want of one free stretch. */
    public static Failure exhausted(OutOfMemoryError error) {
        long limit = Runtime.getRuntime().maxMemory();
        return Failure.ofMemory(
                "the heap of " + (limit >> 20) + " MiB ran out (" + error.getMessage() + ")", 2 * limit);
    }
}
