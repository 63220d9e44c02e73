package dev.arak.ordering.dissection;

import dev.arak.ordering.graph.Arrangement;
import dev.arak.ordering.graph.WeightedGraph;
import dev.arak.ordering.separator.PseudoCoordinates;
import dev.arak.ordering.support.Cancellation;
import dev.arak.threads.Workers;

/** Puts an arrangement into nested dissection order, with a {@link Dissector} on each thread that is worth starting. */
public final class Dissection {
    /** A thread needs about this many vertices and arcs to repay its start. */
    private static final int WORK_PER_THREAD = 20_000;

    private Dissection() {}

    public static void run(Arrangement arrangement, Workers workers, Cancellation cancellation) {
        WeightedGraph graph = arrangement.graph;
        long usefulThreads = Math.max(1, ((long) graph.size + graph.arcs()) / WORK_PER_THREAD);
        WorkPool<Dissector> pool = new WorkPool<>(
                new Workers((int) Math.min(workers.threads(), usefulThreads), workers.executor()), cancellation);
        PseudoCoordinates coordinates = new PseudoCoordinates(graph.size);
        pool.submit(worker -> worker.dissect(Piece.whole(graph.size)));
        pool.run(() -> new Dissector(arrangement, coordinates, pool, cancellation));
    }
}
