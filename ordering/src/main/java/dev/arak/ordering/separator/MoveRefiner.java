package dev.arak.ordering.separator;

import static dev.arak.ordering.separator.Separator.CUT;
import static dev.arak.ordering.support.BucketQueue.NONE;

import dev.arak.ordering.graph.WeightedGraph;
import dev.arak.ordering.support.BucketQueue;
import dev.arak.ordering.support.Cancellation;
import dev.arak.ordering.support.WorkArrays;

/**
 * Fiduccia–Mattheyses refinement of a vertex separator. A move gives a vertex of the cut to one part, and draws its
 * neighbours in the other part into the cut. A pass makes the cheapest moves towards one part, uphill too, and then
 * returns to the best state that it saw.
 */
public final class MoveRefiner {
    private static final int KEYS = 1024;
    private static final int KEY_OF_NO_LOSS = 256;
    /** The keys that the weight of an average vertex spans. */
    private static final int RESOLUTION = 8;

    private static final int SCALE_BITS = 24;

    private static final int MOST_PASSES = 6;
    /** A pass goes uphill for as many moves as the cut has vertices, but no more than this. */
    private static final int MOST_PATIENCE = 200;

    private final Cancellation cancellation;
    private final BucketQueue queue = new BucketQueue();
    /** For a vertex of the cut, how much heavier its move makes the cut. */
    private int[] loss = WorkArrays.NO_INTS;
    /** The vertices that this pass drew into the cut, in order. */
    private int[] drawn = WorkArrays.NO_INTS;
    /** The vertices that this pass moved out of the cut, in order. */
    private int[] moved = WorkArrays.NO_INTS;

    private int drawnCount;
    /** Keys for each unit of weight, in fixed point. */
    private long keyScale;

    public MoveRefiner(Cancellation cancellation) {
        this.cancellation = cancellation;
    }

    /** Makes passes in alternate directions until neither gains. */
    void refine(WeightedGraph graph, Separator separator) {
        byte growing = separator.lighterPart();
        for (int pass = 0, failures = 0; pass < MOST_PASSES && failures < 2; pass++) {
            int patience = Math.min(MOST_PATIENCE, separator.cutSize + 2);
            failures = pass(graph, separator, growing, patience) ? 0 : failures + 1;
            growing = Separator.opposite(growing);
        }
    }

    /** One pass, which gives up after {@code patience} moves without a new best. Tells whether it gained. */
    private boolean pass(WeightedGraph graph, Separator separator, byte growing, int patience) {
        byte shrinking = Separator.opposite(growing);
        begin(graph, separator, shrinking);
        int[] weights = separator.weights;
        double bestCost = separator.cost();
        int bestMoved = 0;
        int bestDrawn = 0;
        int movedCount = 0;
        while (movedCount - bestMoved < patience) {
            int v = queue.poll();
            if (v == NONE) {
                break;
            }
            cancellation.checkAt(movedCount);
            moved[movedCount++] = v;
            move(graph, separator, v, growing);
            double cost = Separator.cost(weights[CUT], weights[growing], weights[shrinking]);
            if (cost < bestCost) {
                bestCost = cost;
                bestMoved = movedCount;
                bestDrawn = drawnCount;
            }
        }
        undo(graph, separator, moved, bestMoved, movedCount, CUT);
        undo(graph, separator, drawn, bestDrawn, drawnCount, shrinking);
        relist(separator, bestDrawn);
        return bestMoved > 0;
    }

    private void begin(WeightedGraph graph, Separator separator, byte shrinking) {
        loss = WorkArrays.atLeast(loss, graph.size);
        drawn = WorkArrays.atLeast(drawn, graph.size);
        moved = WorkArrays.atLeast(moved, graph.size);
        drawnCount = 0;
        keyScale = (((long) RESOLUTION * graph.size) << SCALE_BITS) / graph.totalWeight;
        queue.reset(graph.size, KEYS);
        for (int k = 0; k < separator.cutSize; k++) {
            int v = separator.cut[k];
            loss[v] = weightOnSide(graph, separator.sides, v, shrinking) - graph.weights[v];
            queue.add(v, key(v));
        }
    }

    private static int weightOnSide(WeightedGraph graph, byte[] sides, int v, byte side) {
        int sum = 0;
        for (int p = graph.starts[v], end = graph.starts[v + 1]; p < end; p++) {
            int u = graph.neighbours[p];
            sum += sides[u] == side ? graph.weights[u] : 0;
        }
        return sum;
    }

    private void move(WeightedGraph graph, Separator separator, int v, byte growing) {
        byte shrinking = Separator.opposite(growing);
        byte[] sides = separator.sides;
        sides[v] = growing;
        separator.weights[growing] += graph.weights[v];
        separator.weights[CUT] += loss[v];
        int drawnWeight = loss[v] + graph.weights[v];
        separator.weights[shrinking] -= drawnWeight;
        for (int p = graph.starts[v]; drawnWeight > 0; p++) {
            int u = graph.neighbours[p];
            if (sides[u] == shrinking) {
                drawnWeight -= graph.weights[u];
                draw(graph, sides, u, shrinking);
            }
        }
    }

    /** Draws v into the cut, which makes the moves of its neighbours there cheaper. */
    private void draw(WeightedGraph graph, byte[] sides, int v, byte shrinking) {
        int weight = graph.weights[v];
        int behind = 0;
        for (int p = graph.starts[v], end = graph.starts[v + 1]; p < end; p++) {
            int u = graph.neighbours[p];
            if (sides[u] == shrinking) {
                behind += graph.weights[u];
            } else if (sides[u] == CUT) {
                loss[u] -= weight;
                queue.remove(u);
                queue.add(u, key(u));
            }
        }
        sides[v] = CUT;
        drawn[drawnCount++] = v;
        loss[v] = behind - weight;
        queue.add(v, key(v));
    }

    private int key(int v) {
        return Math.max(0, Math.min(KEYS - 1, KEY_OF_NO_LOSS + (int) ((loss[v] * keyScale) >> SCALE_BITS)));
    }

    private static void undo(WeightedGraph graph, Separator separator, int[] log, int from, int to, byte side) {
        for (int k = from; k < to; k++) {
            int v = log[k];
            separator.weights[separator.sides[v]] -= graph.weights[v];
            separator.weights[side] += graph.weights[v];
            separator.sides[v] = side;
        }
    }

    private void relist(Separator separator, int drawnKept) {
        int listed = separator.cutSize;
        separator.cutSize = 0;
        for (int k = 0; k < listed + drawnKept; k++) {
            int v = k < listed ? separator.cut[k] : drawn[k - listed];
            if (separator.sides[v] == CUT) {
                separator.list(v);
            }
        }
    }
}
