package dev.arak.solver.supernodal.plan;

import dev.arak.kernels.Form;
import dev.arak.kernels.NumberType;
import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.Updates;
import dev.arak.kernels.factor.Ownership;
import dev.arak.kernels.offload.Round;
import dev.arak.scheduler.IntList;
import dev.arak.scheduler.Machine;
import dev.arak.scheduler.Policy;
import dev.arak.scheduler.TaskGraph;
import dev.arak.solver.machine.DeviceModel;
import dev.arak.solver.symbolic.Forests;
import dev.arak.solver.symbolic.Structure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the grain of the tasks by their cost. Small subtrees are one task and a middle panel is one. A top panel is
 * cut into tiles of rows, and each tile's updates into stages, so that it starts on the sources that are done.
 */
final class FactorPlanner {
    private static final int TASKS_PER_WORKER = 256;

    /** A thread with less to do would not earn its start. */
    private static final double LEAST_SECONDS_PER_WORKER = 3e-4;

    /** A panel that is to be compressed is whole from its first task to its last, so only a few may be under way. */
    private static final int WHOLE_PANELS_PER_WORKER = 3;

    /** With devices, a task takes at least this many times its overhead. */
    private static final int OVERHEADS_PER_DEVICE_TASK = 10;

    /** A rank sums its updates for so many of the other ranks' panels at a time, each in room of its own. */
    static final int PANELS_AHEAD = 3;

    /** A second on a joint panel counts as so many on a rank's own. */
    private static final int URGENCY_OF_JOINTS = 16;

    /** The pace at which one core packs a tile for the network, or adds one that has come. */
    private static final double COPIED_BYTES_PER_SECOND = 3e9;

    private final Structure structure;
    private final NumberType type;
    private final Form form;
    private final Platform platform;
    private final PanelLayout layout;
    private final Updates updates;
    private final Ownership ownership;
    private final Prices prices;
    private final int[] subtreeSize;
    private final Machine machine;
    private final Machine.@Nullable Bus disk;
    private final TaskPricing onCore;
    private final @Nullable TaskPricing onDevice;

    /** Each panel's time on the worker that is fastest at it, and whether a device does it sooner than all cores. */
    private final double[] panelSeconds;

    private final boolean[] suitsDevice;
    private final double grain;
    private final PanelTiling tiling;

    private final List<Step> steps = new ArrayList<>();
    private final TaskGraph.Builder graph = new TaskGraph.Builder();

    private final IntList compressedFinishes = new IntList();

    /** The task that makes each panel final. */
    private final int[] finalTask;

    /** The first panel of the present window, and the task after which that has the updates from before it, or -1. */
    private int window;

    private int opened = -1;

    /** @param deviceTasks with devices, about how many tasks the work is cut into */
    FactorPlanner(Structure structure, NumberType type, Form form, Platform platform, int deviceTasks) {
        this.structure = structure;
        this.type = type;
        this.form = form;
        this.platform = platform;
        layout = structure.layout();
        updates = structure.updates();
        ownership = structure.ownership();
        prices = new Prices(platform.cpu().prior(), type, form);

        finalTask = new int[layout.panels()];
        suitsDevice = new boolean[layout.panels()];
        panelSeconds = new double[layout.panels()];
        TaskCost cost = new TaskCost(structure, prices);
        int[] parents = new int[layout.panels()];
        double total = 0;
        for (int panel = 0; panel < layout.panels(); panel++) {
            parents[panel] = layout.parent(panel);
            panelSeconds[panel] =
                    ownership.reaches(panel) ? cost.of(allWork(panel)).seconds() : 0;
            total += panelSeconds[panel];
        }
        subtreeSize = Forests.subtreeSizes(parents);
        machine = new Machine(
                (int) Math.max(1, Math.min(platform.threads(), total / LEAST_SECONDS_PER_WORKER)), platform.devices());
        disk = platform.pages()
                ? platform.cpu().disk((long) IntStream.range(0, layout.panels())
                        .filter(ownership::owns)
                        .mapToDouble(this::storedBytes)
                        .sum())
                : null;
        onCore = new TaskPricing(structure, platform.cpu(), type, form, machine.cores());
        onDevice = platform.devices().isEmpty() ? null : new TaskPricing(structure, platform.gpu(), type, form, 1);
        grain = Math.max(
                PanelTiling.SHORTEST_TASK_SECONDS,
                onDevice == null
                        ? total / machine.cores() / TASKS_PER_WORKER
                        : grainWithDevices(onDevice, deviceTasks));
        tiling = new PanelTiling(structure, prices, panelSeconds, grain, machine.workers());
    }

    private Step allWork(int panel) {
        return ownership.owns(panel)
                ? new Step.Panels(panel, panel + 1)
                : new Step.Update(panel, 0, layout.height(panel), updates.start(panel), updates.start(panel + 1));
    }

    /** Also declares each panel as the piece of data with its number, and notes where a device is faster. */
    private double grainWithDevices(TaskPricing costs, int tasks) {
        for (int panel = 0; panel < layout.panels(); panel++) {
            double bytes = bytes(panel, layout.height(panel));
            graph.data(bytes);
            double seconds = Math.max(
                    costs.cost(allWork(panel)).seconds(),
                    bytes / machine.devices().get(0).bus().bytesPerSecond());
            suitsDevice[panel] =
                    platform.policy() == Policy.OFFLOAD_ALL || seconds < panelSeconds[panel] / machine.cores();
            panelSeconds[panel] = Math.min(panelSeconds[panel], seconds);
        }
        return Math.max(
                OVERHEADS_PER_DEVICE_TASK * platform.gpu().taskSeconds(),
                Arrays.stream(panelSeconds).sum() / tasks * (1 + 1e-9));
    }

    FactorPlan plan() {
        Windows windows = new Windows(structure, this::storedBytes, platform.cacheBytes());
        int[] starts = Ranges.of(
                layout, platform.pages() ? windows.weights(panelSeconds, grain) : panelSeconds, grain, ownership);
        for (int range = 0; range + 1 < starts.length; ) {
            int end = platform.pages() ? windows.end(starts, range) : starts.length - 1;
            if (range > 0) {
                openWindow(starts[range], starts[end], windows);
            }
            for (; range < end; range++) {
                if (!ownership.owns(starts[range])) {
                    addForeign(starts[range]);
                } else if (isTiled(starts[range])) {
                    addTiled(starts[range]);
                } else {
                    addPanels(starts[range], starts[range + 1]);
                }
            }
        }
        return new FactorPlan(
                structure,
                type,
                form,
                platform,
                disk == null ? machine : machine.with(Machine.Node.link(disk)),
                List.copyOf(steps),
                graph.build());
    }

    private boolean isTiled(int panel) {
        return ownership.isJoint(panel)
                || (machine.workers() > 1 && panelSeconds[panel] > grain && !suitsDevice[panel]);
    }

    /** Once the last window is done, applies the earlier sources. A batch is read while the one before it is in use. */
    private void openWindow(int from, int to, Windows windows) {
        int begun = addFetch(new int[0], Math.max(0, opened), steps.size());
        window = from;
        int[] batchStarts = {begun, begun + 1, begun + 1};
        Map<Long, Integer> latest = new HashMap<>();
        for (int[] batch : windows.batches(from, to)) {
            int fetched = addFetch(batch, batchStarts[0], batchStarts[1]);
            for (int panel = from; panel < to; panel++) {
                int first = updates.firstFrom(panel, batch[0]);
                int end = updates.firstFrom(panel, batch[batch.length - 1] + 1);
                int[] tiles = first == end ? new int[1] : tiling.tileStarts(panel);
                for (int tile = 0; tile + 1 < tiles.length; tile++) {
                    Integer before = latest.put(
                            (long) panel << Integer.SIZE | tile,
                            addStage(new Step.Update(panel, tiles[tile], tiles[tile + 1], first, end)));
                    graph.after(fetched);
                    if (before != null) {
                        graph.after(before);
                    }
                }
            }
            batchStarts = fetched == begun + 1
                    ? new int[] {begun, fetched, steps.size()}
                    : new int[] {batchStarts[1], batchStarts[2], steps.size()};
        }
        opened = addFetch(new int[0], begun, steps.size());
    }

    /** The disk's worker does it, after a range of tasks. */
    private int addFetch(int[] sources, int fromTask, int toTask) {
        steps.add(new Step.Fetch(sources));
        int task = graph.add(diskSeconds(IntStream.of(sources)));
        graph.bind(machine.nodes().size());
        IntStream.range(fromTask, toTask).forEach(graph::after);
        return task;
    }

    private void afterOpening() {
        if (opened >= 0) {
            graph.after(opened);
        }
    }

    private double bytes(int panel, int rows) {
        return (double) rows * layout.width(panel) * form.triangles() * type.bytes();
    }

    /** Devices take whole panels and the updates of tiles. A tile's other steps are too small to be worth a trip. */
    private int add(Step step) {
        steps.add(step);
        return onDevice != null
                        && ((step instanceof Step.Panels range && isUntouched(range)) || step instanceof Step.Update)
                ? graph.add(onCore.seconds(step), onDevice.seconds(step) + launchSeconds(step))
                : graph.add(onCore.seconds(step) + (platform.pages() ? writingSeconds(step) : 0));
    }

    private double writingSeconds(Step step) {
        IntStream made = step instanceof Step.Panels range
                ? IntStream.range(range.from(), range.to())
                : step instanceof Step.Finish finish ? IntStream.of(finish.panel()) : IntStream.empty();
        return diskSeconds(made);
    }

    private double diskSeconds(IntStream panels) {
        Machine.Bus bus = Objects.requireNonNull(disk);
        return panels.mapToDouble(panel -> bus.seconds(storedBytes(panel))).sum();
    }

    private boolean isUpdated(int panel) {
        return updates.start(panel) < updates.start(panel + 1);
    }

    private double storedBytes(int panel) {
        return !ownership.owns(panel) && !isUpdated(panel)
                ? 0
                : bytes(panel, type.padded(layout.width(panel)) + type.padded(layout.below(panel)));
    }

    private boolean isUntouched(Step.Panels range) {
        return IntStream.range(range.from(), range.to())
                .allMatch(panel -> updates.firstFrom(panel, window) == updates.start(panel));
    }

    /** A device's cost of being a task covers a few rounds of launches, and a deeper range of panels has more. */
    private double launchSeconds(Step step) {
        int rounds = step instanceof Step.Panels range ? Round.count(layout, range.from(), range.to()) : 1;
        return platform.gpu().taskSeconds()
                * Math.max(0, (double) rounds * Round.LAUNCHES / DeviceModel.LAUNCHES_PER_TASK - 1);
    }

    /** Declares the sources of some updates as inputs of the latest task, unless it makes them itself. */
    private void readSources(int fromUpdate, int toUpdate, int firstOwnPanel) {
        IntStream.range(fromUpdate, toUpdate)
                .map(updates::source)
                .filter(source -> source < firstOwnPanel)
                .sorted()
                .forEach(graph::reads);
    }

    private void addPanels(int from, int to) {
        int task = add(new Step.Panels(from, to, window));
        afterOpening();
        // Only the first panel of a range can have children outside it.
        afterChildren(from);
        Arrays.fill(finalTask, from, to, task);
        if (onDevice != null) {
            readSources(updates.start(from), updates.start(to), from);
            IntStream.range(from, to).forEach(graph::writes);
        }
    }

    private IntStream children(int panel) {
        return IntStream.iterate(
                panel - 1, child -> child > panel - subtreeSize[panel], child -> child - subtreeSize[child]);
    }

    private void afterChildren(int panel) {
        for (int child = panel - 1; child > panel - subtreeSize[panel]; child -= subtreeSize[child]) {
            if (ownership.reaches(child)) {
                graph.after(finalTask[child]);
            }
        }
    }

    private void addTiled(int panel) {
        int[] tiles = tiling.tileStarts(panel);
        int earlier = compressedFinishes.size() - WHOLE_PANELS_PER_WORKER * machine.workers();
        int[] latest = addStages(panel, tiles, earlier >= 0 ? compressedFinishes.get(earlier) : -1);
        int[] heirlooms = ownership.isWhole() ? new int[0] : addArrivals(panel, tiles, latest);
        int diagonal = add(new Step.Diagonal(panel));
        graph.after(latest[0]);
        afterChildren(panel);
        after(heirlooms);
        for (int tile = 0; tile < latest.length; tile++) {
            int task = add(new Step.Solve(panel, tiles[tile], tiles[tile + 1]));
            graph.after(diagonal);
            graph.after(latest[tile]);
            latest[tile] = task;
        }
        finalTask[panel] = add(new Step.Finish(panel));
        after(latest);
        keepInTurn(panel);
        if (structure.compression().applies(layout, panel)) {
            compressedFinishes.add(finalTask[panel]);
        }
    }

    private void after(int[] tasks) {
        for (int task : tasks) {
            graph.after(task);
        }
    }

    /** Receives the other ranks' updates of each tile, and returns the tasks that receive their delayed columns. */
    private int[] addArrivals(int panel, int[] tiles, int[] latest) {
        ownership.senders(panel).forEach(sender -> addTransfers(Transfer.Kind.RECEIVE, sender, panel, tiles, latest));
        return children(panel)
                .filter(child -> form.pivots() && !ownership.owns(child))
                .map(ownership::owner)
                .distinct()
                .map(sender -> addCrossing(new Transfer(Transfer.Kind.INHERIT, sender, panel)))
                .toArray();
    }

    /** This rank's part in another's panel, if it owns any of that panel's subtree. */
    private void addForeign(int panel) {
        if (!ownership.reaches(panel)) {
            return;
        }
        int[] tiles = tiling.tileStarts(panel);
        int[] latest = isUpdated(panel) ? addStages(panel, tiles, finalBelow(panel, PANELS_AHEAD)) : new int[0];
        addTransfers(Transfer.Kind.SEND, ownership.owner(panel), panel, tiles, latest);
        boolean bequeaths = form.pivots() && children(panel).anyMatch(ownership::owns);
        finalTask[panel] =
                addCrossing(new Transfer(Transfer.Kind.LEAVE, bequeaths ? ownership.owner(panel) : -1, panel));
        after(latest);
        afterChildren(panel);
        keepInTurn(panel);
    }

    /** The other ranks wait for a joint panel, so what it needs goes before what only later ones need, however little that is. */
    private void keepInTurn(int panel) {
        if (ownership.isJoint(panel)) {
            graph.lag(URGENCY_OF_JOINTS * prices.seconds(layout.width(panel), layout.below(panel)));
        }
    }

    /** The last task of a joint panel so many generations down, or -1. */
    private int finalBelow(int panel, int generations) {
        return generations == 0
                ? finalTask[panel]
                : children(panel)
                        .filter(child -> ownership.isJoint(child) && ownership.reaches(child))
                        .limit(1)
                        .map(child -> finalBelow(child, generations - 1))
                        .findFirst()
                        .orElse(-1);
    }

    /** Has each tile carried after its latest task. */
    private void addTransfers(Transfer.Kind kind, int peer, int panel, int[] tiles, int[] latest) {
        for (int tile = 0; tile < latest.length; tile++) {
            int task = addCrossing(new Transfer(kind, peer, panel, tiles[tile], tiles[tile + 1]));
            graph.after(latest[tile]);
            latest[tile] = task;
        }
    }

    private int addCrossing(Transfer transfer) {
        steps.add(transfer);
        int task = graph.add(bytes(transfer.panel(), transfer.toRow() - transfer.fromRow()) / COPIED_BYTES_PER_SECOND);
        if (transfer.isIncoming()) {
            graph.gate();
        }
        return task;
    }

    /** Adds the updates of each tile, after a task or -1, and returns the last task of each. */
    private int[] addStages(int panel, int[] tiles, int waitsFor) {
        int[] stages = tiling.stageStarts(panel, tiles.length - 1, window);
        int[] latest = new int[tiles.length - 1];
        for (int tile = 0; tile < latest.length; tile++) {
            for (int stage = 0; stage + 1 < stages.length; stage++) {
                int task = addStage(
                        new Step.Update(panel, tiles[tile], tiles[tile + 1], stages[stage], stages[stage + 1]));
                afterOpening();
                if (stage > 0) {
                    graph.after(latest[tile]);
                } else if (waitsFor >= 0) {
                    graph.after(waitsFor);
                }
                latest[tile] = task;
            }
        }
        return latest;
    }

    private int addStage(Step.Update stage) {
        int task = add(stage);
        if (onDevice != null) {
            readSources(stage.fromUpdate(), stage.toUpdate(), stage.panel());
            graph.writes(graph.data(bytes(stage.panel(), stage.toRow() - stage.fromRow())));
        }
        // The parent of a source is a source too, or the target; to wait for it is to wait for its children.
        for (int update = stage.fromUpdate(); update < stage.toUpdate(); update++) {
            int parent = layout.parent(updates.source(update));
            if (parent > updates.source(stage.toUpdate() - 1) || !ownership.owns(parent)) {
                graph.after(finalTask[updates.source(update)]);
            }
        }
        return task;
    }
}
