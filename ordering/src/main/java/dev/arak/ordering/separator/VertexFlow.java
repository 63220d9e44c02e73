package dev.arak.ordering.separator;

import dev.arak.ordering.graph.WeightedGraph;
import dev.arak.ordering.support.Cancellation;
import dev.arak.ordering.support.WorkArrays;
import java.util.Arrays;

/**
 * A minimum vertex cut, by Goldberg and Tarjan's push–relabel method with a queue and global relabelling.
 *
 * <p>Each vertex has an entrance and an exit, joined by an arc whose capacity is its weight, and its exit leads to the
 * entrances of its neighbours without limit. Few edges carry flow, so flows are kept as a short list of inflows at each
 * entrance. An entrance thus has few residual arcs and passes on its excess at once: only exits wait in the queue.
 */
final class VertexFlow {
    static final int SOURCE = 1;
    static final int SINK = 2;

    private static final int NONE = -1;
    /** The label of a node with no residual path to a sink. */
    private static final int CUT_OFF = Integer.MAX_VALUE;
    /** Labels are made exact after this many discharges for each vertex. */
    private static final double RELABEL_PERIOD = 0.25;

    private final Cancellation cancellation;
    private WeightedGraph graph = new WeightedGraph();
    private byte[] terminals = WorkArrays.NO_BYTES;
    /** The flow from each entrance to its exit. */
    private int[] carried = WorkArrays.NO_INTS;
    /** What has reached each exit and not left it. */
    private int[] excess = WorkArrays.NO_INTS;
    /** Lower bounds on the residual distances to a sink. */
    private int[] entranceLabel = WorkArrays.NO_INTS;

    private int[] exitLabel = WorkArrays.NO_INTS;

    private int[] firstInflow = WorkArrays.NO_INTS;
    private int[] nextInflow = WorkArrays.NO_INTS;
    /** The same flows listed by origin, which only relabelling needs and builds. */
    private int[] firstOutflow = WorkArrays.NO_INTS;

    private int[] nextOutflow = WorkArrays.NO_INTS;
    private int[] origins = WorkArrays.NO_INTS;
    private int[] targets = WorkArrays.NO_INTS;
    private int[] amounts = WorkArrays.NO_INTS;
    private int flows;

    /** A ring of the exits with excess; while relabelling, the entrances in the order of their labels. */
    private int[] queue = WorkArrays.NO_INTS;

    private int head;
    private int tail;

    VertexFlow(Cancellation cancellation) {
        this.cancellation = cancellation;
    }

    /** Sends all it can from the vertices whose terminal has the bit {@link #SOURCE} to those with {@link #SINK}. */
    void maximize(WeightedGraph graph, byte[] terminals) {
        this.graph = graph;
        this.terminals = terminals;
        saturateSources();
        int period = 1 + (int) (RELABEL_PERIOD * graph.size);
        for (relabel(); queueActiveExits(); relabel()) {
            for (int step = 0; step < period && head != tail; step++) {
                cancellation.checkAt(step);
                int v = queue[head];
                head = head == graph.size ? 0 : head + 1;
                discharge(v);
            }
        }
    }

    /** The side of v in the minimum cut nearest the sinks, which holds the vertices whose exits alone reach one. */
    byte sideOf(int v, byte sinkSide) {
        if (entranceLabel[v] != CUT_OFF) {
            return sinkSide;
        }
        return exitLabel[v] != CUT_OFF ? Separator.CUT : Separator.opposite(sinkSide);
    }

    private void saturateSources() {
        int size = graph.size;
        carried = WorkArrays.atLeast(carried, size);
        excess = WorkArrays.atLeast(excess, size);
        entranceLabel = WorkArrays.atLeast(entranceLabel, size);
        exitLabel = WorkArrays.atLeast(exitLabel, size);
        firstInflow = WorkArrays.atLeast(firstInflow, size);
        firstOutflow = WorkArrays.atLeast(firstOutflow, size);
        queue = WorkArrays.atLeast(queue, size + 1);
        flows = 0;
        for (int v = 0; v < size; v++) {
            carried[v] = (terminals[v] & SOURCE) != 0 ? graph.weights[v] : 0;
            excess[v] = carried[v];
            firstInflow[v] = NONE;
        }
    }

    private boolean queueActiveExits() {
        head = 0;
        tail = 0;
        for (int v = 0; v < graph.size; v++) {
            if (excess[v] > 0 && exitLabel[v] > 0 && exitLabel[v] != CUT_OFF) {
                queue[tail++] = v;
            }
        }
        return tail > 0;
    }

    /** Pushes the excess of v's exit to the entrance of least label: a neighbour's, or back to its own. */
    private void discharge(int v) {
        int target = v;
        int least = carried[v] > 0 ? entranceLabel[v] : CUT_OFF;
        int leastPossible = exitLabel[v] - 1;
        for (int p = graph.starts[v], end = graph.starts[v + 1]; p < end && least > leastPossible; p++) {
            int u = graph.neighbours[p];
            if (entranceLabel[u] < least) {
                least = entranceLabel[u];
                target = u;
            }
        }
        if (least == CUT_OFF) {
            exitLabel[v] = CUT_OFF;
            return;
        }
        exitLabel[v] = least + 1;
        int amount = excess[v];
        excess[v] = 0;
        if (target == v) {
            int returned = Math.min(amount, carried[v]);
            carried[v] -= returned;
            supply(v, amount - returned);
            amount = returned;
        } else {
            int flow = flowAlong(v, target);
            amounts[flow] += amount;
        }
        while (amount > 0) {
            amount -= passOn(target, amount);
        }
    }

    /** Pushes from v's entrance to the exit of least label, its own or an inflow's, and tells how much went. */
    private int passOn(int v, int available) {
        int chosen = NONE;
        int least = carried[v] < graph.weights[v] ? exitLabel[v] : CUT_OFF;
        for (int flow = firstInflow[v]; flow != NONE; flow = nextInflow[flow]) {
            if (amounts[flow] > 0 && exitLabel[origins[flow]] < least) {
                least = exitLabel[origins[flow]];
                chosen = flow;
            }
        }
        // The arc that brought the excess can take it back, so the label is finite.
        entranceLabel[v] = least + 1;
        int amount = Math.min(available, chosen == NONE ? graph.weights[v] - carried[v] : amounts[chosen]);
        if (chosen == NONE) {
            carried[v] += amount;
            supply(v, amount);
        } else {
            amounts[chosen] -= amount;
            supply(origins[chosen], amount);
        }
        return amount;
    }

    private void supply(int v, int amount) {
        if (amount > 0 && excess[v] == 0 && exitLabel[v] > 0) {
            queue[tail] = v;
            tail = tail == graph.size ? 0 : tail + 1;
        }
        excess[v] += amount;
    }

    /** Makes the labels exact, by a breadth-first search backwards from the sinks. */
    private void relabel() {
        Arrays.fill(entranceLabel, 0, graph.size, CUT_OFF);
        Arrays.fill(exitLabel, 0, graph.size, CUT_OFF);
        listOutflows();
        tail = 0;
        for (int v = 0; v < graph.size; v++) {
            if ((terminals[v] & SINK) != 0) {
                labelExit(v, 0);
            }
        }
        for (int k = 0; k < tail; k++) {
            cancellation.checkAt(k);
            labelExitsInto(queue[k]);
        }
    }

    private void listOutflows() {
        Arrays.fill(firstOutflow, 0, graph.size, NONE);
        for (int flow = 0; flow < flows; flow++) {
            if (amounts[flow] > 0) {
                nextOutflow[flow] = firstOutflow[origins[flow]];
                firstOutflow[origins[flow]] = flow;
            }
        }
    }

    private void labelExitsInto(int v) {
        int label = entranceLabel[v] + 1;
        if (carried[v] > 0 && exitLabel[v] == CUT_OFF) {
            labelExit(v, label);
        }
        for (int p = graph.starts[v], end = graph.starts[v + 1]; p < end; p++) {
            if (exitLabel[graph.neighbours[p]] == CUT_OFF) {
                labelExit(graph.neighbours[p], label);
            }
        }
    }

    private void labelExit(int v, int label) {
        exitLabel[v] = label;
        if (carried[v] < graph.weights[v]) {
            labelEntrance(v, label + 1);
        }
        for (int flow = firstOutflow[v]; flow != NONE; flow = nextOutflow[flow]) {
            labelEntrance(targets[flow], label + 1);
        }
    }

    private void labelEntrance(int v, int label) {
        if (entranceLabel[v] == CUT_OFF) {
            entranceLabel[v] = label;
            queue[tail++] = v;
        }
    }

    /** The record of the flow along an edge. A new one reuses a record that has run dry, to keep the list short. */
    private int flowAlong(int origin, int target) {
        int dry = NONE;
        for (int flow = firstInflow[target]; flow != NONE; flow = nextInflow[flow]) {
            if (origins[flow] == origin) {
                return flow;
            }
            if (amounts[flow] == 0) {
                dry = flow;
            }
        }
        if (dry == NONE) {
            dry = newInflow(target);
        }
        origins[dry] = origin;
        return dry;
    }

    private int newInflow(int target) {
        if (flows == amounts.length) {
            int length = WorkArrays.grown(flows, flows + graph.size);
            nextInflow = Arrays.copyOf(nextInflow, length);
            nextOutflow = new int[length];
            origins = Arrays.copyOf(origins, length);
            targets = Arrays.copyOf(targets, length);
            amounts = Arrays.copyOf(amounts, length);
        }
        nextInflow[flows] = firstInflow[target];
        firstInflow[target] = flows;
        targets[flows] = target;
        amounts[flows] = 0;
        return flows++;
    }
}
