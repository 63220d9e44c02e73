package dev.arak.solver.supernodal.plan;

import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.Updates;
import dev.arak.kernels.factor.PanelKernels;
import dev.arak.kernels.opencl.Offloader;
import dev.arak.kernels.opencl.OpenClException;
import dev.arak.kernels.opencl.Target;
import dev.arak.scheduler.Runner;
import dev.arak.solver.engine.Fallback;
import dev.arak.solver.symbolic.Structure;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A thread that drives a device. It does on its own core what the device hands back: a panel whose pivots fail, work
 * that does not fit, and after a fault all the rest.
 */
public final class DeviceWorker implements AutoCloseable {
    private final String name;
    private final Structure structure;
    private final PanelKernels host;
    private final Bill operations;
    private final Supplier<Offloader> opener;
    private @Nullable Offloader device;
    private boolean broken;
    private double operationsOnDevice;

    /** @param opener called when the first task arrives */
    public DeviceWorker(String name, FactorPlan plan, PanelKernels host, Supplier<Offloader> opener) {
        this.name = name;
        this.host = host;
        this.opener = opener;
        structure = plan.structure();
        operations = plan.operations();
    }

    /** Returns the operations that the device really did. */
    public double run(Step step) {
        operationsOnDevice = 0;
        if (step instanceof Step.Panels range) {
            levels(structure, range).forEach(this::run);
        } else if (step instanceof Step.Update stage) {
            // The device returns what is to be added, so the matrix's entries are loaded here.
            new Step.Update(stage.panel(), stage.fromRow(), stage.toRow(), stage.fromUpdate(), stage.fromUpdate())
                    .run(host, structure);
            run(List.of(new Target(
                    stage.panel(), stage.fromRow(), stage.toRow(), stage.fromUpdate(), stage.toUpdate(), false)));
        } else {
            step.run(host, structure);
        }
        return operationsOnDevice;
    }

    /** The panels by their height in the range's tree. Those of one height make a batch. */
    public static List<List<Target>> levels(Structure structure, Step.Panels range) {
        PanelLayout layout = structure.layout();
        Updates updates = structure.updates();
        List<List<Target>> levels = new ArrayList<>();
        int[] height = new int[range.to() - range.from()];
        for (int panel = range.from(); panel < range.to(); panel++) {
            int level = height[panel - range.from()];
            if (level == levels.size()) {
                levels.add(new ArrayList<>());
            }
            levels.get(level)
                    .add(new Target(
                            panel, 0, layout.height(panel), updates.start(panel), updates.start(panel + 1), true));
            int parent = layout.parent(panel) - range.from();
            if (parent >= 0 && parent < height.length) {
                height[parent] = Math.max(height[parent], level + 1);
            }
        }
        return levels;
    }

    private void run(List<Target> targets) {
        Runner.checkCancelled();
        Set<Target> remaining = new LinkedHashSet<>(targets);
        try {
            if (!broken) {
                device = device != null ? device : opener.get();
                device.run(targets, (target, outcome) -> {
                    Runner.checkCancelled();
                    remaining.remove(target);
                    settle(target, outcome);
                });
            }
        } catch (OpenClException fault) {
            Fallback.toCores(name, fault);
            standDown();
        }
        remaining.forEach(target -> step(target).run(host, structure));
    }

    private void settle(Target target, Offloader.Outcome outcome) {
        if (outcome == Offloader.Outcome.SUMMED) {
            host.factor(target.panel());
        }
        operationsOnDevice += operations
                .of(outcome == Offloader.Outcome.DONE ? step(target) : updatesOf(target))
                .seconds();
    }

    private static Step step(Target target) {
        return target.whole() ? new Step.Panels(target.panel(), target.panel() + 1) : updatesOf(target);
    }

    private static Step updatesOf(Target target) {
        return new Step.Update(
                target.panel(), target.fromRow(), target.toRow(), target.fromUpdate(), target.toUpdate());
    }

    /** Has the core do all the work that remains. */
    public void standDown() {
        broken = true;
        close();
    }

    @Override
    public void close() {
        if (device != null) {
            device.close();
            device = null;
        }
    }
}
