package dev.arak.solver.symbolic;

import dev.arak.ordering.Graph;
import dev.arak.scheduler.IntList;
import java.util.Arrays;

/**
 * Keeps the two unknowns of a 2×2 pivot together. Each gets the other's neighbours, and that of its neighbours'
 * partners, so that orderings and the symbolic analysis cannot tell the two apart.
 */
public final class PairedGraphs {
    private PairedGraphs() {}

    public static Graph of(Graph graph, int[] partner) {
        int[] starts = new int[graph.size() + 1];
        IntList neighbours = new IntList();
        int[] seenBy = new int[graph.size()];
        Arrays.fill(seenBy, -1);
        for (int vertex = 0; vertex < graph.size(); vertex++) {
            seenBy[vertex] = vertex;
            for (int member : new int[] {vertex, partner[vertex]}) {
                for (int edge = graph.starts()[member]; edge < graph.starts()[member + 1]; edge++) {
                    int neighbour = graph.neighbours()[edge];
                    add(neighbour, vertex, seenBy, neighbours);
                    add(partner[neighbour], vertex, seenBy, neighbours);
                }
            }
            starts[vertex + 1] = neighbours.size();
        }
        return Graph.of(starts, neighbours.toArray());
    }

    private static void add(int neighbour, int vertex, int[] seenBy, IntList neighbours) {
        if (seenBy[neighbour] != vertex) {
            seenBy[neighbour] = vertex;
            neighbours.add(neighbour);
        }
    }
}
