package dev.arak.bench.device;

import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.offload.Round;
import dev.arak.kernels.offload.Target;
import dev.arak.kernels.opencl.Tiling;
import dev.arak.solver.symbolic.Structure;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;

/**
 * A simulation of the rounds that a device goes through for a real Cholesky factor. A kernel takes its work-groups'
 * time on two slots for each compute unit, or its longest one's. A tile costs the same however little of it a source fills.
 */
record Replay(int launches, double operations, double busySeconds, double seconds) {
    /** An H100 SXM: 34 TFlop/s without tensor cores on 132 units, and PCIe 5.0. */
    private static final double PEAK = 34e12;

    private static final int SLOTS = 2 * 132;
    private static final double BUS_BYTES_PER_SECOND = 64e9;
    private static final double LAUNCH_SECONDS = 10e-6;

    /** These are assumed: the product's share of the peak, and the time for a column of a head. */
    private static final double EFFICIENCY = 0.6;

    private static final double COLUMN_SECONDS = 1.5e-6;
    private static final Tiling TILING = Tiling.forGpus();
    private static final double SECONDS_PER_DEPTH =
            2.0 * TILING.rows() * TILING.columns() * SLOTS / (EFFICIENCY * PEAK);

    /** The work-groups of one launch. */
    private static final class Launch {
        double sum;
        double longest;

        void add(double groups, double seconds) {
            sum += groups * seconds;
            longest = Math.max(longest, groups > 0 ? seconds : 0);
        }

        double seconds() {
            return Math.max(sum / SLOTS, longest);
        }
    }

    static Replay of(Structure structure) {
        PanelLayout layout = structure.layout();
        int launches = 0;
        double operations = 0;
        double busy = 0;
        double now = 0;
        double busFree = 0;
        for (Round round : Round.of(layout, structure.updates(), 0, layout.panels())) {
            Launch beside = updates(structure, round.ahead());
            Launch solves = new Launch();
            double bytes = 0;
            for (Target target : round.due()) {
                double width = layout.width(target.panel());
                beside.add(1, width * COLUMN_SECONDS);
                solves.add(
                        Math.ceil((double) layout.below(target.panel()) / TILING.rows()),
                        Math.ceil(width / TILING.columns()) * (width / 2 + TILING.columns()) * SECONDS_PER_DEPTH);
                bytes += width * layout.height(target.panel()) * Double.BYTES;
                operations += width * Math.pow(layout.height(target.panel()) - width / 2, 2);
            }
            double kernels = updates(structure, round.due()).seconds() + beside.seconds() + solves.seconds();
            launches += Round.LAUNCHES;
            busy += kernels;
            // Each launch follows the upload of its jobs, and the host waits for the round's flags.
            now += kernels + (2 * Round.LAUNCHES + 1) * LAUNCH_SECONDS;
            busFree = Math.max(busFree, now) + bytes / BUS_BYTES_PER_SECOND;
        }
        return new Replay(launches, operations, busy, Math.max(now, busFree));
    }

    private static Launch updates(Structure structure, List<Target> targets) {
        PanelLayout layout = structure.layout();
        Launch launch = new Launch();
        for (Target target : targets) {
            int panel = target.panel();
            int headTiles = (layout.width(panel) - 1) / TILING.rows() + 1;
            int across = (layout.width(panel) - 1) / TILING.columns() + 1;
            double[][] depths = new double[headTiles + layout.below(panel) / TILING.rows() + 1][across];
            for (int update = target.fromUpdate(); update < target.toUpdate(); update++) {
                int source = structure.updates().source(update);
                int from = layout.rowStart(source) + structure.updates().first(update);
                BitSet columns = new BitSet();
                BitSet rows = new BitSet();
                for (int at = from; at < layout.rowStart(source + 1); at++) {
                    int inHead = layout.rows()[at] - layout.firstColumn(panel);
                    if (inHead < layout.width(panel)) {
                        columns.set(inHead / TILING.columns());
                        rows.set(inHead / TILING.rows());
                    } else {
                        rows.set(headTiles + layout.rowsBefore(panel, layout.rows()[at]) / TILING.rows());
                    }
                }
                // The first operands arrive with nothing to hide them, which costs like two more steps.
                double depth = Math.ceil((double) layout.width(source) / TILING.depth() + 2) * TILING.depth();
                rows.stream().forEach(row -> columns.stream().forEach(column -> depths[row][column] += depth));
            }
            Arrays.stream(depths)
                    .flatMapToDouble(Arrays::stream)
                    .forEach(depth -> launch.add(1, depth * SECONDS_PER_DEPTH));
        }
        return launch;
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "simulated: %.3g operations in %d launches and %.3f s, at %.1f TFlop/s, with the kernels busy for %.0f%%",
                operations,
                launches,
                seconds,
                operations / seconds / 1e12,
                100 * busySeconds / seconds);
    }
}
