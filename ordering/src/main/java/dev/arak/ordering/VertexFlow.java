package dev.arak.ordering;

import java.util.Arrays;

/**
 * A maximum flow in which vertices have capacities and edges have none.
 *
 * <p>Each vertex has an entrance and an exit, joined by an arc of its capacity, and its exit leads to the entrances of
 * its neighbours. Few edges carry flow, so flows are kept as a short list of inflows at each entrance. A phase grows
 * disjoint breadth-first trees in the residual network from all sources at once; a tree that reaches a sink is
 * augmented and stops growing.
 */
final class VertexFlow {
    static final int SOURCE = 1;
    static final int SINK = 2;

    private static final int NONE = -1;
    private static final int UNREACHED = -2;
    /** The parent of an exit that was reached from its own entrance, and the reverse. */
    private static final int THROUGH = -3;

    private static final int ROOT = -4;

    private final Cancellation cancellation;
    private WeightedGraph graph = new WeightedGraph();
    private byte[] terminals = Scratch.NO_BYTES;
    /** The flow through each vertex. */
    private int[] carried = Scratch.NO_INTS;

    private int[] firstInflow = Scratch.NO_INTS;
    private int[] nextInflow = Scratch.NO_INTS;
    private int[] inflowOrigin = Scratch.NO_INTS;
    private int[] inflowAmount = Scratch.NO_INTS;
    private int inflows;

    /** The vertex whose exit led to this entrance. */
    private int[] entranceParent = Scratch.NO_INTS;
    /** The vertex from whose entrance this exit was reached, against an inflow. */
    private int[] exitParent = Scratch.NO_INTS;
    /** The source whose tree holds this exit. */
    private int[] rootOf = Scratch.NO_INTS;
    /** For a source, whether its tree was augmented in this phase. */
    private byte[] spent = Scratch.NO_BYTES;
    /** The exits reached. An entrance has so few residual arcs that they are followed at once. */
    private int[] queue = Scratch.NO_INTS;

    private int queued;

    VertexFlow(Cancellation cancellation) {
        this.cancellation = cancellation;
    }

    /** Finds the flow from the vertices whose terminal has the bit {@link #SOURCE} to those with {@link #SINK}. */
    void maximize(WeightedGraph graph, byte[] terminals) {
        this.graph = graph;
        this.terminals = terminals;
        int size = graph.size;
        carried = Scratch.atLeast(carried, size);
        firstInflow = Scratch.atLeast(firstInflow, size);
        entranceParent = Scratch.atLeast(entranceParent, size);
        exitParent = Scratch.atLeast(exitParent, size);
        rootOf = Scratch.atLeast(rootOf, size);
        spent = Scratch.atLeast(spent, size);
        queue = Scratch.atLeast(queue, size);
        Arrays.fill(carried, 0, size, 0);
        Arrays.fill(firstInflow, 0, size, NONE);
        inflows = 0;
        boolean augmented;
        do {
            plantTrees();
            augmented = growTrees();
        } while (augmented);
    }

    /** The side of v in the minimum cut nearest the sources: the last phase reached its entrance but not its exit. */
    byte sideOf(int v, byte sourceSide) {
        if (exitParent[v] != UNREACHED) {
            return sourceSide;
        }
        return entranceParent[v] != UNREACHED ? Separator.CUT : Separator.opposite(sourceSide);
    }

    private void plantTrees() {
        Arrays.fill(entranceParent, 0, graph.size, UNREACHED);
        Arrays.fill(exitParent, 0, graph.size, UNREACHED);
        queued = 0;
        for (int v = 0; v < graph.size; v++) {
            if ((terminals[v] & SOURCE) != 0) {
                spent[v] = 0;
                enter(v, ROOT, v);
            }
        }
    }

    private boolean growTrees() {
        boolean augmented = false;
        for (int k = 0; k < queued; k++) {
            cancellation.checkAt(k);
            int v = queue[k];
            if (spent[rootOf[v]] != 0) {
                continue;
            }
            if ((terminals[v] & SINK) != 0) {
                augment(v, bottleneck(v));
                spent[rootOf[v]] = 1;
                augmented = true;
            } else {
                leave(v);
            }
        }
        return augmented;
    }

    /** Follows the residual arcs out of v's exit. */
    private void leave(int v) {
        int root = rootOf[v];
        int[] neighbours = graph.neighbours;
        for (int p = graph.starts[v], end = graph.starts[v + 1]; p < end; p++) {
            if (entranceParent[neighbours[p]] == UNREACHED) {
                enter(neighbours[p], v, root);
            }
        }
        if (carried[v] > 0 && entranceParent[v] == UNREACHED) {
            enter(v, THROUGH, root);
        }
    }

    /** Follows the residual arcs out of v's entrance. */
    private void enter(int v, int parent, int root) {
        entranceParent[v] = parent;
        if (carried[v] < graph.weights[v]) {
            reach(v, THROUGH, root);
        }
        for (int inflow = firstInflow[v]; inflow != NONE; inflow = nextInflow[inflow]) {
            if (inflowAmount[inflow] > 0) {
                reach(inflowOrigin[inflow], v, root);
            }
        }
    }

    private void reach(int v, int parent, int root) {
        if (exitParent[v] == UNREACHED) {
            exitParent[v] = parent;
            rootOf[v] = root;
            queue[queued++] = v;
        }
    }

    /** The least residual capacity on the tree's path to this exit. */
    private int bottleneck(int sink) {
        int amount = Integer.MAX_VALUE;
        for (int exit = sink; exit != ROOT; ) {
            int entrance = exitParent[exit] == THROUGH ? exit : exitParent[exit];
            int residual =
                    entrance == exit ? graph.weights[exit] - carried[exit] : inflowAmount[inflow(exit, entrance)];
            exit = entranceParent[entrance] == THROUGH ? entrance : entranceParent[entrance];
            amount = Math.min(amount, exit == entrance ? Math.min(residual, carried[exit]) : residual);
        }
        return amount;
    }

    private void augment(int sink, int amount) {
        for (int exit = sink; exit != ROOT; ) {
            int entrance = exitParent[exit] == THROUGH ? exit : exitParent[exit];
            addFlow(exit, entrance, -amount);
            exit = entranceParent[entrance] == THROUGH ? entrance : entranceParent[entrance];
            if (exit != ROOT) {
                addFlow(exit, entrance, amount);
            }
        }
    }

    /** Adds to the flow from an exit to an entrance, which within one vertex runs against its arc. */
    private void addFlow(int exit, int entrance, int amount) {
        if (exit == entrance) {
            carried[exit] -= amount;
        } else {
            int inflow = inflow(exit, entrance);
            inflowAmount[inflow] += amount;
        }
    }

    /** The record of the flow along an edge. A new one reuses a record that has run dry, to keep the list short. */
    private int inflow(int origin, int target) {
        int dry = NONE;
        for (int inflow = firstInflow[target]; inflow != NONE; inflow = nextInflow[inflow]) {
            if (inflowOrigin[inflow] == origin) {
                return inflow;
            }
            if (inflowAmount[inflow] == 0) {
                dry = inflow;
            }
        }
        if (dry == NONE) {
            dry = newInflow(target);
        }
        inflowOrigin[dry] = origin;
        return dry;
    }

    private int newInflow(int target) {
        if (inflows == nextInflow.length) {
            int length = Scratch.grown(inflows, inflows + graph.size);
            nextInflow = Arrays.copyOf(nextInflow, length);
            inflowOrigin = Arrays.copyOf(inflowOrigin, length);
            inflowAmount = Arrays.copyOf(inflowAmount, length);
        }
        nextInflow[inflows] = firstInflow[target];
        inflowAmount[inflows] = 0;
        firstInflow[target] = inflows;
        return inflows++;
    }
}
