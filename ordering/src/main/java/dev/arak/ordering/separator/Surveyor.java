package dev.arak.ordering.separator;

import dev.arak.ordering.graph.Subgraph;
import dev.arak.ordering.graph.WeightedGraph;
import dev.arak.ordering.support.Cancellation;
import dev.arak.ordering.support.WorkArrays;
import java.util.Arrays;

/** Measures the {@link PseudoCoordinates} of a connected subgraph, by breadth-first search. */
public final class Surveyor {
    /** The last axes give way to distances from the latest separators. */
    private static final int SEPARATOR_AXES = 4;

    private static final int UNSEEN = -1;

    /** The vertices of one call. Many short calls reach compiled code sooner than one long loop. */
    private static final int BATCH = 64;

    private final Subgraph subgraph;
    private final PseudoCoordinates coordinates;
    private final Cancellation cancellation;
    private int[] queue = WorkArrays.NO_INTS;
    private int[] distance = WorkArrays.NO_INTS;
    /** The distance from the nearest landmark. */
    private int[] nearest = WorkArrays.NO_INTS;

    private int queued;

    public Surveyor(Subgraph subgraph, PseudoCoordinates coordinates, Cancellation cancellation) {
        this.subgraph = subgraph;
        this.coordinates = coordinates;
        this.cancellation = cancellation;
    }

    /**
     * Records the distances from landmarks of two kinds. One is as far as can be from all earlier landmarks, so that
     * they spread. The other is as far as can be from that one alone, and so tends to be a corner.
     */
    public void fromLandmarks() {
        int size = subgraph.graph.size;
        nearest = WorkArrays.atLeast(nearest, size);
        Arrays.fill(nearest, 0, size, Integer.MAX_VALUE);
        int outlier = size - 1; // The numbering is breadth first, so this is far from vertex 0.
        for (int axis = 0; axis < PseudoCoordinates.AXES / 2; axis++) {
            from(outlier, PseudoCoordinates.AXES - 1 - axis);
            from(queue[size - 1], axis);
            outlier = remotest();
        }
    }

    private void from(int landmark, int axis) {
        begin();
        reach(landmark);
        spread(axis);
        noteLandmark();
    }

    /** Records the distance from a separator, whose level sets run parallel to it, on the axis of its turn. */
    public void fromSeparator(Separator separator, int turn) {
        begin();
        for (int k = 0; k < separator.cutSize; k++) {
            reach(separator.cut[k]);
        }
        spread(PseudoCoordinates.AXES - 1 - turn % SEPARATOR_AXES);
    }

    /** Takes the latest search's start for a landmark too. */
    private void noteLandmark() {
        int[] least = nearest;
        int[] distances = distance;
        for (int v = 0, size = subgraph.graph.size; v < size; v++) {
            least[v] = Math.min(least[v], distances[v]);
        }
    }

    private int remotest() {
        WeightedGraph graph = subgraph.graph;
        int[] least = nearest;
        int best = 0;
        for (int v = 0, size = graph.size, farthest = least[0]; v < size; v++) {
            // Ties go to the least degree, which favours corners.
            if (least[v] > farthest || (least[v] == farthest && graph.degree(v) < graph.degree(best))) {
                best = v;
                farthest = least[v];
            }
        }
        return best;
    }

    private void begin() {
        queue = WorkArrays.atLeast(queue, subgraph.graph.size);
        distance = WorkArrays.atLeast(distance, subgraph.graph.size);
        Arrays.fill(distance, 0, subgraph.graph.size, UNSEEN);
        queued = 0;
    }

    private void reach(int v) {
        distance[v] = 0;
        queue[queued++] = v;
    }

    private void spread(int axis) {
        for (int done = 0; done < queued; ) {
            cancellation.check();
            done = expand(subgraph.graph, done, Math.min(queued, done + BATCH));
        }
        for (int from = 0; from < queued; from += BATCH) {
            coordinates.set(axis, subgraph.globalOf, distance, from, Math.min(queued, from + BATCH));
        }
    }

    /** Queues the unseen neighbours of a range of the queue, and returns the range's end. */
    private int expand(WeightedGraph graph, int from, int to) {
        int[] starts = graph.starts;
        int[] neighbours = graph.neighbours;
        int[] distances = distance;
        int[] order = queue;
        int tail = queued;
        for (int k = from; k < to; k++) {
            int v = order[k];
            int steps = distances[v] + 1;
            for (int p = starts[v], end = starts[v + 1]; p < end; p++) {
                int u = neighbours[p];
                if (distances[u] == UNSEEN) {
                    distances[u] = steps;
                    order[tail++] = u;
                }
            }
        }
        queued = tail;
        return to;
    }
}
