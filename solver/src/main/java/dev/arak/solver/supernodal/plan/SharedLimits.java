package dev.arak.solver.supernodal.plan;

import dev.arak.kernels.Form;
import dev.arak.kernels.PanelLayout;
import dev.arak.solver.machine.DeviceModel;

/** The seconds that no number of cores shortens, which a simulation of independent workers does not see. */
public final class SharedLimits {
    private SharedLimits() {}

    /** Tasks are dealt out by one thread at a time, and all cores share the way to memory. */
    public static double seconds(FactorPlan plan) {
        DeviceModel cpu = plan.platform().cpu();
        int workers = plan.machine().workers();
        if (workers == 1 || !plan.structure().ownership().isWhole()) {
            return 0;
        }
        return Math.max(
                plan.graph().size() * cpu.taskSeconds() / cpu.cores(),
                bytesMoved(plan) / cpu.memoryBytesPerSecond(workers));
    }

    /** A panel is written once. Each later panel that it updates reads its rows from there down: half of them, in the mean. */
    private static double bytesMoved(FactorPlan plan) {
        PanelLayout layout = plan.structure().layout();
        int widest = 1;
        for (int panel = 0; panel < layout.panels(); panel++) {
            widest = Math.max(widest, layout.width(panel));
        }
        double entries = 0;
        for (int panel = 0; panel < layout.panels(); panel++) {
            double below = layout.below(panel);
            entries += layout.width(panel) * (layout.height(panel) + below * below / (2 * widest));
        }
        return entries
                * (plan.type().single() ? Float.BYTES : Double.BYTES)
                * plan.shape().planes()
                * (plan.form() == Form.GETRF ? 2 : 1);
    }
}
