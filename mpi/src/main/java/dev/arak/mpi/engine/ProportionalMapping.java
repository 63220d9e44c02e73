package dev.arak.mpi.engine;

import dev.arak.kernels.PanelLayout;
import dev.arak.solver.symbolic.SupernodeCost;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Gives each panel an owner, by proportional mapping (Pothen and Sun). The ranks lie side by side on a line, and a subtree
 * gets a stretch of it in proportion to its weight. One whose stretch lies within a rank is all that rank's. The panels
 * above such subtrees go in turn to the ranks that their stretch overlaps, to each as often as it overlaps.
 */
final class ProportionalMapping {
    /** Less than this much of a rank is not worth the messages that it would take. */
    private static final double SLIVER = 0.02;

    /** How much more than an even share of the factor a rank may hold, for the sake of an even share of the work. */
    private static final double LARGEST_SPREAD = 1.2;

    /** A chain of panels changes hands after about this much work, or this much of a rank's weight if that is less. */
    private static final double SECONDS_PER_TURN = 1e-3;

    private static final double WEIGHT_PER_TURN = 1.0 / 32;

    /** The part that bytes have in a panel's weight, against seconds, in the order in which they are tried. */
    private static final double[] BLENDS = {0, 0.25, 0.5, 0.75, 1};

    private final PanelLayout layout;
    private final int ranks;
    private final double[] weight;
    private final double[] from;
    private final double[] to;

    private ProportionalMapping(PanelLayout layout, int ranks, double[] weight) {
        this.layout = layout;
        this.ranks = ranks;
        this.weight = weight;
        from = new double[weight.length];
        to = new double[weight.length];
    }

    static int[] owners(PanelLayout layout, SupernodeCost prices, int ranks) {
        double[] seconds = new double[layout.panels()];
        double[] entries = new double[layout.panels()];
        Arrays.setAll(seconds, panel -> prices.seconds(layout.width(panel), layout.below(panel)));
        Arrays.setAll(entries, panel -> (double) layout.width(panel) * layout.height(panel));
        double allSeconds = Arrays.stream(seconds).sum();
        double allEntries = Arrays.stream(entries).sum();
        int[] best = {};
        double least = Double.POSITIVE_INFINITY;
        for (int i = 0; i < BLENDS.length && least > LARGEST_SPREAD; i++) {
            double blend = BLENDS[i];
            double[] weight = new double[seconds.length];
            Arrays.setAll(
                    weight,
                    panel -> ranks * ((1 - blend) * seconds[panel] / allSeconds + blend * entries[panel] / allEntries));
            int[] owners = new ProportionalMapping(layout, ranks, weight)
                    .deal(Math.min(WEIGHT_PER_TURN, ranks * SECONDS_PER_TURN / allSeconds));
            double[] held = new double[ranks];
            IntStream.range(0, owners.length).forEach(panel -> held[owners[panel]] += entries[panel] / allEntries);
            double spread = ranks * Arrays.stream(held).max().orElseThrow();
            if (spread < least) {
                least = spread;
                best = owners;
            }
        }
        return best;
    }

    private int[] deal(double turn) {
        stretch();
        int[] owners = new int[weight.length];
        double[] credit = new double[ranks];
        double dealt = 0;
        for (int panel = 0; panel < owners.length; panel++) {
            int first = (int) from[panel];
            int last = (int) Math.ceil(to[panel]) - 1;
            owners[panel] = first;
            if (last > first) {
                for (int rank = first; rank <= last; rank++) {
                    double overlap = Math.min(to[panel], rank + 1) - Math.max(from[panel], rank);
                    credit[rank] += weight[panel] * overlap / (to[panel] - from[panel]);
                    owners[panel] = credit[rank] > credit[owners[panel]] ? rank : owners[panel];
                }
                boolean keepsHands = dealt > 0 && dealt < turn && layout.parent(panel - 1) == panel;
                owners[panel] = keepsHands ? owners[panel - 1] : owners[panel];
                credit[owners[panel]] -= weight[panel];
                dealt = weight[panel] + (keepsHands ? dealt : 0);
            } else {
                dealt = 0;
            }
        }
        return owners;
    }

    /** From the roots down, each child takes its part off the end of what is left of its parent's stretch. */
    private void stretch() {
        int panels = weight.length;
        double[] beneath = new double[panels + 1];
        for (int panel = 0; panel < panels; panel++) {
            beneath[parentOrTop(panel)] += beneath[panel] + weight[panel];
        }
        double[] taken = new double[panels + 1];
        for (int panel = panels - 1; panel >= 0; panel--) {
            int parent = parentOrTop(panel);
            double end = parent == panels ? ranks : to[parent];
            double scale = (parent == panels ? ranks : to[parent] - from[parent]) / beneath[parent];
            double high = end - scale * taken[parent];
            taken[parent] += beneath[panel] + weight[panel];
            trim(panel, end - scale * taken[parent], high);
        }
    }

    private int parentOrTop(int panel) {
        return layout.parent(panel) < 0 ? weight.length : layout.parent(panel);
    }

    /** Cuts slivers off a stretch. One that then lies within a rank shrinks to that rank's middle. */
    private void trim(int panel, double low, double high) {
        double first = Math.floor(low + SLIVER);
        double end = Math.ceil(high - SLIVER);
        if (end - first > 1) {
            from[panel] = Math.max(low, first);
            to[panel] = Math.min(high, end);
        } else {
            from[panel] = Math.max(0, Math.min(ranks - 1, Math.floor((low + high) / 2))) + 0.5;
            to[panel] = from[panel];
        }
    }
}
