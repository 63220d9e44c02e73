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
import java.util.Objects;
import java.util.function.Supplier;

/**
 * The triangular solves as tasks over groups of panels: up the tree, then down. Going up, a group sums what it owes to
 * later rows in slots of its own, and its parent collects them. So no two tasks write one number, and since the groups
 * do not depend on the thread count, neither do the bits. Near the root, where the tree leaves too little to do side by
 * side, the rows of a large panel are cut into tiles.
 */
public final class SweepPlan {
    private static final int GROUPS = 256;
    private static final double FEWEST_ENTRIES_PER_GROUP = 40_000;

    /** A panel is split if its subtree has this share of all entries, into tiles that have that share at least. */
    private static final double TOP_SHARE = 1.0 / 64;

    private static final double TILE_SHARE = 1.0 / 2048;

    private enum Stage {
        FORWARD,
        FORWARD_TILE,
        BACKWARD_TILE,
        BACKWARD
    }

    private record Task(Stage stage, SweepGroup group, int tile) {}

    private final PanelLayout layout;
    private final Ownership ownership;
    private final int[] slots;
    private final List<SweepGroup> groups = new ArrayList<>();
    private final List<Task> tasks = new ArrayList<>();
    private final TaskGraph graph;
    private int slotCount;
    private int mailboxes;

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
        if (ownership.isWhole()) {
            splitTopPanels(entries);
        }
        graph = graph(entries);
    }

    private void splitTopPanels(double[] entries) {
        double total = Arrays.stream(entries).sum();
        double grain = Math.max(FEWEST_ENTRIES_PER_GROUP, TILE_SHARE * total);
        double[] beneath = new double[groups.size()];
        for (SweepGroup group : groups) {
            beneath[group.index] +=
                    Arrays.stream(entries, group.fromPanel, group.toPanel).sum();
            if (group.parent != null) {
                beneath[group.parent.index] += beneath[group.index];
            }
            int panel = group.fromPanel;
            int below = layout.below(panel);
            int tiles =
                    Math.min(below / PanelLayout.ROW_ALIGNMENT, (int) ((double) below * layout.width(panel) / grain));
            if (group.toPanel == panel + 1 && tiles > 1 && beneath[group.index] >= TOP_SHARE * total) {
                group.split = new Sweep.Split(panel, below, tiles, mailboxes);
                mailboxes += tiles;
            }
        }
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

    /** Forward through the groups, then backward. The last task is for an idle moment. */
    private TaskGraph graph(double[] entries) {
        TaskGraph.Builder builder = new TaskGraph.Builder();
        for (SweepGroup group : groups) {
            addForward(builder, group, withoutTiles(group, entries));
        }
        for (int index = groups.size() - 1; index >= 0; index--) {
            addBackward(builder, groups.get(index), withoutTiles(groups.get(index), entries));
        }
        builder.add(0);
        return builder.build();
    }

    private double withoutTiles(SweepGroup group, double[] entries) {
        return Arrays.stream(entries, group.fromPanel, group.toPanel).sum()
                - (group.split == null ? 0 : (double) group.split.below() * layout.width(group.fromPanel));
    }

    private void addForward(TaskGraph.Builder builder, SweepGroup group, double entries) {
        group.firstForward = add(builder, Stage.FORWARD, group, 0, entries);
        for (SweepGroup child : group.children) {
            after(builder, child.firstForward, child.firstForward + child.tiles() + 1);
        }
        if (enters(group)) {
            builder.gate();
        }
        for (int tile = 0; tile < group.tiles(); tile++) {
            addTile(builder, Stage.FORWARD_TILE, group, tile);
            builder.after(group.firstForward);
        }
    }

    /** A root has no rows below, and so no tiles. */
    private void addBackward(TaskGraph.Builder builder, SweepGroup group, double entries) {
        int before = group.parent == null ? group.firstForward : group.parent.lastBackward;
        for (int tile = 0; tile < group.tiles(); tile++) {
            addTile(builder, Stage.BACKWARD_TILE, group, tile);
            builder.after(before);
        }
        group.lastBackward = add(builder, Stage.BACKWARD, group, 0, entries);
        builder.after(before);
        after(builder, group.lastBackward - group.tiles(), group.lastBackward);
        if (leaves(group)) {
            builder.gate();
        }
    }

    private void addTile(TaskGraph.Builder builder, Stage stage, SweepGroup group, int tile) {
        add(
                builder,
                stage,
                group,
                tile,
                (double) layout.below(group.fromPanel) * layout.width(group.fromPanel) / group.tiles());
    }

    private int add(TaskGraph.Builder builder, Stage stage, SweepGroup group, int tile, double entries) {
        builder.add(entries);
        tasks.add(new Task(stage, group, tile));
        return tasks.size() - 1;
    }

    private static void after(TaskGraph.Builder builder, int from, int to) {
        for (int task = from; task < to; task++) {
            builder.after(task);
        }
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

    /** How many tiles the top panels are cut into. */
    public int tiles() {
        return mailboxes;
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
        sweep.reserveMailboxes(mailboxes);
        SweepTransfers relay = new SweepTransfers(factor, sweep);
        Runner runner = Runner.onCores(graph, workers, loops.executor(), (task, worker) -> {
            if (task == tasks.size()) {
                meanwhile.run();
            } else {
                perform(tasks.get(task), directions.get(), sweep, steps[worker], relay);
            }
        });
        return ownership.isWhole() ? runner::run : () -> runAcrossRanks(runner, relay);
    }

    private void runAcrossRanks(Runner runner, SweepTransfers relay) {
        relay.deal();
        runner.run(() -> groups.stream()
                .filter(group -> enters(group) || leaves(group))
                .forEach(group -> relay.expect(
                        group, () -> runner.open(enters(group) ? group.firstForward : group.lastBackward))));
        relay.gather();
    }

    private void perform(Task task, Direction direction, Sweep sweep, Sweep.Steps steps, SweepTransfers relay) {
        boolean isForward = task.stage() == Stage.FORWARD || task.stage() == Stage.FORWARD_TILE;
        if (direction == (isForward ? Direction.BACKWARD : Direction.FORWARD)) {
            return;
        }
        boolean transposed = direction == Direction.TRANSPOSED;
        SweepGroup group = task.group();
        switch (task.stage()) {
            case FORWARD -> forward(group, sweep, steps, relay, transposed);
            case FORWARD_TILE -> steps.forwardTile(Objects.requireNonNull(group.split), task.tile(), transposed);
            case BACKWARD_TILE -> steps.backwardTile(Objects.requireNonNull(group.split), task.tile(), transposed);
            case BACKWARD -> backward(group, steps, relay, transposed);
        }
    }

    private void forward(SweepGroup group, Sweep sweep, Sweep.Steps steps, SweepTransfers relay, boolean transposed) {
        if (enters(group)) {
            relay.receiveUp(group);
        } else if (group.owner == ownership.rank()) {
            sweep.clear(group.fromSlot, group.toSlot);
            for (int k = 0; k < group.children.size(); k++) {
                sweep.collect(group.children.get(k).fromSlot, group.children.get(k).targets);
            }
            if (group.split == null) {
                steps.forward(group.fromPanel, group.toPanel, transposed);
            } else {
                steps.forwardHead(group.split, transposed);
            }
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
            if (group.split == null) {
                steps.backward(group.fromPanel, group.toPanel, transposed);
            } else {
                steps.backwardHead(group.split, transposed);
            }
        }
    }
}
