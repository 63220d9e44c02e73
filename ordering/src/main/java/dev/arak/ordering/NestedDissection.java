package dev.arak.ordering;

/** Nested dissection: a small separator is ordered last, after the two parts that it leaves, and so on in each. */
public final class NestedDissection {
    /** A thread needs about this many vertices and arcs to repay its start. */
    private static final int WORK_PER_THREAD = 20_000;

    private NestedDissection() {}

    /**
     * A fill-reducing order: element k is the vertex to eliminate k-th. It does not depend on the number of threads.
     *
     * @param threads the most threads to use, the caller's included; those started have ended on return
     * @throws java.util.concurrent.CancellationException if the thread is interrupted; its flag stays set
     */
    public static int[] order(Graph graph, int threads) {
        if (threads < 1) {
            throw new IllegalArgumentException("threads must be at least 1, not " + threads);
        }
        Cancellation cancellation = new Cancellation();
        cancellation.check();
        Reduction reduction = new Reduction(graph, cancellation);
        WeightedGraph reduced = reduction.graph();
        Arrangement arrangement = new Arrangement(reduced);
        Landmarks landmarks = new Landmarks(reduced, cancellation);

        WorkPool<Dissector.Piece> pool = new WorkPool<>(cancellation);
        pool.submit(new Dissector.Piece(0, reduced.size, 0));
        long useful = Math.max(1, ((long) reduced.size + reduced.arcs()) / WORK_PER_THREAD);
        pool.run((int) Math.min(threads, useful), () -> new Dissector(arrangement, landmarks, pool, cancellation));
        return reduction.expand(arrangement.order);
    }
}
