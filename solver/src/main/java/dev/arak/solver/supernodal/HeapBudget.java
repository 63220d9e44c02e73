package dev.arak.solver.supernodal;

import dev.arak.InsufficientMemoryException;
import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.disk.Paging;
import dev.arak.kernels.factor.FactorShape;
import dev.arak.kernels.factor.FrontSizes;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.memory.Advice;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.memory.Reservation;
import dev.arak.solver.supernodal.plan.FactorPlan;
import org.jspecify.annotations.Nullable;

/** The heap that it takes to hold a matrix, analyze and factorize it, and solve for one right-hand side. */
final class HeapBudget {
    /** The objects of a panel. */
    private static final long BYTES_PER_PANEL = 400;

    /** Permutations, scalings and the vectors of refinement, for each plane of the numbers. */
    private static final long BYTES_PER_UNKNOWN = 130;

    /** The share of those that a factorization takes, for its scalings and pivots. */
    private static final long FACTOR_BYTES_PER_UNKNOWN = 56;

    /** The further vectors that an approximate factor's iteration typically holds. */
    private static final long KRYLOV_BYTES_PER_UNKNOWN = 160;

    /** The graphs of nested dissection, or the triplets of a file, which are gone before the factor comes. */
    private static final long TRANSIENT_BYTES_PER_ENTRY = 100;

    /** At most; they grow with the panels. */
    private static final long PACKED_OPERANDS = 1 << 20;

    /** Where pivots will be delayed, most panels grow by a few percent, and some by so much that they move. */
    private static final double SLACK_FOR_DELAYS = 0.08;

    private static final double MOVED_BY_DELAYS = 0.2;

    /** The collector gives a large array whole regions, and the rest of the last is lost. */
    private static final double LOST_BEHIND_ARRAYS = 0.02;

    private static final int LEAST_CACHED_PANELS = 6;

    /** Of the memory that is left, the rest is for the collector. Where pivots will be delayed, they get a share too. */
    private static final double CACHE_SHARE = 0.9;

    private static final double DELAYS_SHARE = 0.2;

    /** The room that each panel is given to grow in. */
    final double slack;

    /** The panels, but for low-rank blocks and delayed pivots. */
    final long certainBytes;

    /** The same with the estimated blocks. */
    final long factorBytes;

    private final long bookkeeping;

    private final long factorizing;
    private final long guessedDelays;
    private final FactorShape shape;
    private final long preparing;
    private final long perWorker;
    private final int plannedWorkers;

    HeapBudget(Problem problem, FactorPlan plan, boolean expectsDelays) {
        slack = expectsDelays ? SLACK_FOR_DELAYS : 0;
        PanelLayout layout = plan.structure().layout();
        long planes = problem.type().complex() ? 2 : 1;
        long entries = problem.matrix().storedEntries();
        long matrix = entries * (Integer.BYTES + planes * Double.BYTES);
        long analysis = Integer.BYTES
                * (2 * entries
                        + layout.order()
                        + 2L * layout.rows().length
                        + 3L * plan.structure().updates().size());
        shape = plan.shape();
        factorBytes = (long) ((1 + slack) * shape.estimatedBytes());
        long certain = shape.bytes(panel -> shape.compresses(panel) ? 0 : 1);
        certainBytes = (long) ((1 + slack) * certain);
        bookkeeping = BYTES_PER_PANEL * layout.panels() + FACTOR_BYTES_PER_UNKNOWN * planes * layout.order();
        factorizing = factorBytes
                + plan.transferBytes()
                + matrix
                + analysis
                + (problem.isExact() ? 0 : KRYLOV_BYTES_PER_UNKNOWN * planes * layout.order())
                + BYTES_PER_PANEL * layout.panels()
                + BYTES_PER_UNKNOWN * planes * layout.order();
        guessedDelays = (long) (expectsDelays ? MOVED_BY_DELAYS * factorBytes : 0);
        perWorker = workerBytes(problem, layout);
        plannedWorkers = plan.machine().workers();
        preparing = matrix + TRANSIENT_BYTES_PER_ENTRY * (entries + layout.order());
    }

    /** A map of the rows, packed operands, and for pivoting or compression a few copies of the largest panel. */
    private static long workerBytes(Problem problem, PanelLayout layout) {
        long largest = 0;
        for (int panel = 0; (problem.form().pivots() || problem.lowRank() > 0) && panel < layout.panels(); panel++) {
            largest = Math.max(largest, (long) layout.width(panel) * layout.height(panel));
        }
        long copies = 4L * largest * problem.form().triangles() * problem.type().bytes();
        return (long) Integer.BYTES * layout.depths().height() + PACKED_OPERANDS + copies;
    }

    /** @param fronts those of an earlier factor, which replace the guess at the delays */
    long heapBytes(int workers, @Nullable FrontSizes fronts) {
        return Heap.toHold(Math.max(
                onHeap() + (fronts == null ? guessedDelays : movedBytes(fronts)) + workers * perWorker, preparing));
    }

    private long onHeap() {
        return factorizing + (long) (LOST_BEHIND_ARRAYS * factorBytes);
    }

    /** What a paged factorization needs beside its cache. */
    private long besideCache() {
        return bookkeeping + plannedWorkers * perWorker;
    }

    private long certainScratch() {
        return plannedWorkers * (perWorker - PACKED_OPERANDS);
    }

    /** A cache holds at least so many of the largest panel. */
    long leastCacheBytes() {
        return LEAST_CACHED_PANELS * (long) ((1 + slack) * Math.max(Paging.PAGE_BYTES, shape.largestPanelBytes()));
    }

    /** The heap with which paging works at all. */
    long leastHeapBytes() {
        return Heap.toHold(Math.max(
                factorizing - factorBytes + plannedWorkers * perWorker + (long) (leastCacheBytes() / CACHE_SHARE),
                preparing));
    }

    /** The cache that the caller's limit and so much free heap leave room for. */
    long cacheBytes(long limit, long freeHeap) {
        // Panels that are to be compressed, and other ranks', are made outside the cache.
        double share =
                (shape.compression().tolerance() > 0 || !shape.ownership().isWhole() ? CACHE_SHARE / 2 : CACHE_SHARE)
                        - (guessedDelays > 0 ? DELAYS_SHARE : 0);
        return Math.max(leastCacheBytes(), (long) (share * (double) (Math.min(limit, freeHeap) - besideCache())));
    }

    /** The same once the factor is finished, beside the vectors of its solves. */
    long restingBytes(long limit, long freeHeap) {
        return Math.max(
                leastSolvingCache(shape), Math.min(cacheBytes(limit, freeHeap), (freeHeap - besideLoaded(shape)) / 2));
    }

    /** What a finished factor and its solves take beside the panels' numbers. */
    static long besideLoaded(FactorShape shape) {
        return BYTES_PER_PANEL * shape.layout().panels()
                + 2 * BYTES_PER_UNKNOWN * shape.planes() * shape.layout().order();
    }

    static long leastSolvingCache(FactorShape shape) {
        return LEAST_CACHED_PANELS / 2 * Math.max(Paging.PAGE_BYTES, shape.largestPanelBytes());
    }

    /** The same for a heap that will hold nothing but this problem. */
    long expectedCacheBytes(long limit) {
        return cacheBytes(limit, Runtime.getRuntime().maxMemory() - Heap.toHold(factorizing - factorBytes));
    }

    boolean fits(long limit) {
        return certainBytes + bookkeeping + certainScratch() <= limit
                && Heap.toHold(onHeap()) <= Runtime.getRuntime().maxMemory();
    }

    Reservation reservePaged(long cacheBytes, long limit) {
        long bytes = cacheBytes + bookkeeping + certainScratch();
        try {
            return new Reservation(bytes, bytes, limit);
        } catch (InsufficientMemoryException refusal) {
            throw Advice.atLeast(leastHeapBytes(), refusal);
        }
    }

    /** The panels that outgrow their room. */
    private long movedBytes(FrontSizes fronts) {
        PanelLayout layout = shape.layout();
        long entries = 0;
        for (int panel = 0; panel < layout.panels(); panel++) {
            long below = shape.type().padded(layout.below(panel));
            long planned = (shape.type().padded(layout.width(panel)) + below) * layout.width(panel);
            long found = (shape.type().padded(fronts.size(layout, panel)) + below) * fronts.pivots(layout, panel);
            entries += shape.ownership().owns(panel) && found > (1 + slack) * planned ? found : 0;
        }
        return entries * shape.form().triangles() * shape.type().bytes();
    }

    /**
     * Reserves what a factorization is sure to take, or refuses it.
     *
     * @param spentBytes those of the factor whose memory is used again, if there is one
     */
    Reservation reserve(long spentBytes, boolean hasScratch, long limit) {
        long scratch = certainScratch();
        try {
            return new Reservation(
                    Math.max(certainBytes, spentBytes) + bookkeeping + scratch,
                    (spentBytes > 0 ? 0 : certainBytes + bookkeeping) + (hasScratch ? 0 : scratch),
                    limit);
        } catch (InsufficientMemoryException refusal) {
            throw Advice.atLeast(heapBytes(plannedWorkers, null), refusal);
        }
    }
}
