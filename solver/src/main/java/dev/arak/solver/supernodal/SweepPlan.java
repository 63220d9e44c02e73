package dev.arak.solver.supernodal;

import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.factor.Factor;
import dev.arak.kernels.factor.Ownership;
import dev.arak.kernels.factor.Sweep;
import dev.arak.scheduler.IntList;
import dev.arak.scheduler.Runner;
import dev.arak.scheduler.TaskGraph;
import dev.arak.solver.engine.Direction;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.supernodal.plan.Ranges;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/**
 * The triangular solves as tasks over groups of panels: up the tree, then down. Going up, a group sums what it owes to
 * later rows in slots of its own, and its parent collects them. So no two tasks write one number, and since the groups
 * do not depend on the thread count, neither do the bits.
 */
public final class SweepPlan {
    private static final int GROUPS = 256;
    private static final double FEWEST_ENTRIES_PER_GROUP = 40_000;

    private final PanelLayout layout;
    private final Ownership ownership;
    private final int[] slots;
    private final List<SweepGroup> groups = new ArrayList<>();
    private final TaskGraph graph;
    private int slotCount;

    public SweepPlan(PanelLayout layout, Ownership ownership) {
        this.ownership = ownership;
        this.layout = layout;
        slots = new int[layout.rows().length];
        slotCount = layout.order();
        double[] entries = new double[layout.panels()];
        Arrays.setAll(entries, panel -> (double) layout.width(panel) * layout.height(panel));
        int[] starts = Ranges.of(
                layout,
                entries,
                Math.max(FEWEST_ENTRIES_PER_GROUP, Arrays.stream(entries).sum() / GROUPS / ownership.ranks()),
                ownership);
        for (int index = 0; index + 1 < starts.length; index++) {
            SweepGroup group = new SweepGroup();
            group.index = index;
            group.owner = ownership.owner(starts[index]);
            group.fromPanel = starts[index];
            group.toPanel = starts[index + 1];
            groups.add(group);
        }
        int[] slotOfRow = new int[layout.order()];
        for (SweepGroup group : groups) {
            assignSlots(group, slotOfRow);
            if (layout.parent(group.toPanel - 1) >= 0) {
                int found = Arrays.binarySearch(starts, layout.parent(group.toPanel - 1));
                group.parent = groups.get(found < 0 ? ~found - 1 : found);
                group.parent.children.add(group);
                group.rows = group.owner == group.parent.owner ? group.rows : group.targets.clone();
            }
        }
        graph = graph(entries);
    }

    private void assignSlots(SweepGroup group, int[] slotOfRow) {
        int end = layout.firstColumn(group.toPanel);
        IntList outside = new IntList();
        group.fromSlot = slotCount;
        for (int i = layout.rowStart(group.fromPanel); i < layout.rowStart(group.toPanel); i++) {
            int row = layout.rows()[i];
            if (row >= end && slotOfRow[row] < group.fromSlot) {
                slotOfRow[row] = slotCount++;
                outside.add(row);
            }
            slots[i] = row < end ? row : slotOfRow[row];
        }
        group.toSlot = slotCount;
        group.targets = outside.toArray();
        for (SweepGroup child : group.children) {
            int[] targets = child.targets;
            Arrays.setAll(targets, i -> targets[i] < end ? targets[i] : slotOfRow[targets[i]]);
        }
    }

    /** The first tasks go forward through the groups, as many go backward, and the last is for an idle moment. */
    private TaskGraph graph(double[] entries) {
        TaskGraph.Builder builder = new TaskGraph.Builder();
        for (SweepGroup group : groups) {
            builder.add(Arrays.stream(entries, group.fromPanel, group.toPanel).sum());
            group.children.forEach(child -> builder.after(child.index));
            if (enters(group)) {
                builder.gate();
            }
        }
        for (int index = groups.size() - 1; index >= 0; index--) {
            SweepGroup group = groups.get(index);
            builder.add(Arrays.stream(entries, group.fromPanel, group.toPanel).sum());
            builder.after(group.parent == null ? index : backwardTask(group.parent));
            if (leaves(group)) {
                builder.gate();
            }
        }
        builder.add(0);
        return builder.build();
    }

    private int backwardTask(SweepGroup group) {
        return 2 * groups.size() - 1 - group.index;
    }

    /** Whether the group is another rank's, and its parent this one's. Its tasks then receive and send. */
    private boolean enters(SweepGroup group) {
        return group.owner != ownership.rank() && group.parentsOwner() == ownership.rank();
    }

    private boolean leaves(SweepGroup group) {
        return group.owner == ownership.rank() && group.parentsOwner() != ownership.rank();
    }

    public int[] slots() {
        return slots;
    }

    public int slotCount() {
        return slotCount;
    }

    /** The entries that the two sweeps read. */
    public double entries() {
        return graph.totalSeconds();
    }

    /** Returns what sweeps forward and backward. A worker that has nothing else to do runs {@code meanwhile}. */
    public Runnable runner(
            Factor factor, Sweep sweep, Supplier<Direction> directions, int workers, Loops loops, Runnable meanwhile) {
        Sweep.Steps[] steps = new Sweep.Steps[Math.min(workers, graph.size())];
        Arrays.setAll(steps, worker -> sweep.steps());
        SweepTransfers relay = new SweepTransfers(factor, sweep);
        Runner runner = Runner.onCores(graph, workers, loops.executor(), (task, worker) -> {
            Direction direction = directions.get();
            boolean transposed = direction == Direction.TRANSPOSED;
            if (task == 2 * groups.size()) {
                meanwhile.run();
            } else if (task < groups.size() && direction != Direction.BACKWARD) {
                forward(groups.get(task), sweep, steps[worker], relay, transposed);
            } else if (task >= groups.size() && direction != Direction.FORWARD) {
                backward(groups.get(2 * groups.size() - 1 - task), steps[worker], relay, transposed);
            }
        });
        return ownership.isWhole() ? runner::run : () -> runAcrossRanks(runner, relay);
    }

    private void runAcrossRanks(Runner runner, SweepTransfers relay) {
        relay.deal();
        runner.run(() -> groups.stream()
                .filter(group -> enters(group) || leaves(group))
                .forEach(group ->
                        relay.expect(group, () -> runner.open(enters(group) ? group.index : backwardTask(group)))));
        relay.gather();
    }

    private void forward(SweepGroup group, Sweep sweep, Sweep.Steps steps, SweepTransfers relay, boolean transposed) {
        if (enters(group)) {
            relay.receiveUp(group);
        } else if (group.owner == ownership.rank()) {
            sweep.clear(group.fromSlot, group.toSlot);
            for (int k = 0; k < group.children.size(); k++) {
                sweep.collect(group.children.get(k).fromSlot, group.children.get(k).targets);
            }
            steps.forward(group.fromPanel, group.toPanel, transposed);
            if (leaves(group)) {
                relay.sendUp(group, transposed);
            }
        }
    }

    private void backward(SweepGroup group, Sweep.Steps steps, SweepTransfers relay, boolean transposed) {
        if (enters(group)) {
            relay.sendDown(group);
        } else if (group.owner == ownership.rank()) {
            if (leaves(group)) {
                relay.receiveDown(group, transposed);
            }
            steps.backward(group.fromPanel, group.toPanel, transposed);
        }
    }
}
