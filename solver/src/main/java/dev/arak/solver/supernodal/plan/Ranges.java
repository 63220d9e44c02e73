package dev.arak.solver.supernodal.plan;

import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.factor.Ownership;
import dev.arak.scheduler.IntList;
import java.util.Arrays;

/**
 * Cuts the panels into ranges that each make one task: small subtrees under one parent, a stretch of a chain, or a
 * single panel. All that a range passes on goes to the parent of its last panel.
 */
public final class Ranges {
    private Ranges() {}

    static int[] of(PanelLayout layout, double[] cost, double grain) {
        return of(layout, cost, grain, Ownership.WHOLE);
    }

    /** The first panel of each range, and last the number of panels. Only a single panel costs more than the grain. A range has one owner, and a joint panel stands alone. */
    public static int[] of(PanelLayout layout, double[] seconds, double grain, Ownership ownership) {
        double[] cost = new double[seconds.length];
        Arrays.setAll(cost, panel -> ownership.isJoint(panel) ? Double.POSITIVE_INFINITY : seconds[panel]);
        int panels = layout.panels();
        double[] subtreeCost = cost.clone();
        int[] children = new int[panels];
        for (int panel = 0; panel < panels; panel++) {
            if (layout.parent(panel) >= 0) {
                subtreeCost[layout.parent(panel)] += subtreeCost[panel];
                children[layout.parent(panel)]++;
            }
        }
        IntList starts = new IntList();
        double openCost = 0;
        boolean openIsSmall = false;
        int next = 0;
        for (int panel = 0; panel < panels; panel++) {
            int parent = layout.parent(panel);
            boolean small = subtreeCost[panel] <= grain;
            if (small && parent >= 0 && subtreeCost[parent] <= grain) {
                continue;
            }
            double added = small ? subtreeCost[panel] : cost[panel];
            boolean continues = small ? openIsSmall && layout.parent(next - 1) == parent : children[panel] == 1;
            if (!continues || openCost + added > grain || ownership.owner(panel) != ownership.owner(next - 1)) {
                starts.add(next);
                openCost = 0;
            }
            openCost += added;
            openIsSmall = small;
            next = panel + 1;
        }
        starts.add(panels);
        return starts.toArray();
    }
}
