package dev.arak.solver.refine;

import dev.arak.kernels.band.Bands;
import dev.arak.kernels.band.RowIndex;
import dev.arak.kernels.band.Screen;
import dev.arak.kernels.factor.Sweep;
import dev.arak.matrix.access.SparseStorage;
import dev.arak.scheduler.Runner;
import dev.arak.solver.machine.Operation;
import dev.arak.solver.machine.RepeatedLoop;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.vectors.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Judges many real iterates, a {@linkplain Bands band} at a time, so that an entry of the matrix is read once for eight. It serves one solve at a time. */
final class BandResidual {

    private static final int MOST_BANDS = Sweep.WIDEST / Bands.WIDTH;

    private final LinearSystem system;
    private final double tolerance;
    private final int order;
    private final RowIndex rows;

    /** By rows. */
    private final double[] values;

    private final double[] unknownWeights;
    private final Runnable copying;
    private final RepeatedLoop measuring;

    /** Each thread's room, by the first band of its range. */
    private final @Nullable Room[] rooms = new Room[MOST_BANDS];

    /** Which of the matrix's values the rows hold. */
    private int version;

    private List<Iteration> iterations = List.of();
    private int skipped;

    BandResidual(LinearSystem system, RowIndex rows, double tolerance) {
        this.system = system;
        this.tolerance = tolerance;
        this.rows = rows;
        double[] original = SparseStorage.of(system.operator.a()).real();
        int entries = rows.entries().length;
        order = system.unknownScales.length;
        Heap.admit(Double.BYTES * ((long) entries + order), "the residual");
        values = new double[entries];
        unknownWeights = new double[order];
        for (int i = 0; i < order; i++) {
            unknownWeights[i] = 1 / system.unknownScales[i];
        }
        version = system.version - 1;
        copying = system.loops.prepare(
                Operation.PERMUTATION, entries, order, (from, to) -> rows.copy(original, from, to, values));
        measuring = new RepeatedLoop(
                system.loops, Operation.PRODUCT, entries + 2L * Bands.WIDTH * order, MOST_BANDS, this::measure);
    }

    /** Those from the first on. */
    void measure(List<Iteration> active, int first) {
        if (version != system.version) {
            copying.run();
            version = system.version;
        }
        iterations = active;
        skipped = first;
        measuring.run((active.size() - first - 1) / Bands.WIDTH + 1);
    }

    private void measure(int fromBand, int toBand) {
        Room room = rooms[fromBand];
        if (room == null) {
            Heap.admitArray((long) Double.BYTES * Bands.at(order), "the residual");
            room = new Room();
            rooms[fromBand] = room;
        }
        for (int band = fromBand; band < toBand; band++) {
            Runner.checkCancelled();
            int first = skipped + band * Bands.WIDTH;
            room.measure(first, Math.min(Bands.WIDTH, iterations.size() - first));
        }
    }

    /** It goes through the rows a few at a time, so that those stay in the nearest cache while each lane has its turn. */
    private final class Room {
        private final double[] x = Bands.allocate(order);
        private final Screen screen = new Screen(Iterate.rounding(tolerance));

        /** The band's first iteration, and its number of lanes. */
        private int first;

        private int lanes;

        private Iterate iterate(int lane) {
            return iterations.get(first + lane).trial();
        }

        void measure(int from, int count) {
            first = from;
            lanes = count;
            loadSolutions();
            for (int top = 0; top < order; top += Screen.ROWS) {
                judge(top, Math.min(order, top + Screen.ROWS));
            }
            for (int lane = 0; lane < lanes; lane++) {
                iterate(lane).takeSizes(screen, lane);
                iterate(lane).conclude();
            }
        }

        private void loadSolutions() {
            for (int lane = 0; lane < lanes; lane++) {
                iterations.get(first + lane).begin();
            }
            for (int top = 0; top < order; top += Screen.ROWS) {
                for (int lane = 0; lane < lanes; lane++) {
                    load(iterate(lane).x.re, top, Math.min(order - top, Screen.ROWS), x, Bands.at(top) + lane);
                }
            }
            screen.begin(x, unknownWeights);
            for (int lane = 0; lane < lanes; lane++) {
                iterate(lane).takeSizes(screen, lane);
            }
        }

        private void judge(int top, int bottom) {
            for (int lane = 0; lane < lanes; lane++) {
                Column b = iterations.get(first + lane).side;
                load(b.re(), b.offset() + top, bottom - top, screen.sides, Bands.at(0) + lane);
                screen.allow(lane, iterate(lane).pieceOf(top).harmless);
            }
            screen.run(rows, values, x, system.equationScales, top, bottom);
            for (int lane = 0; lane < lanes; lane++) {
                boolean passes = screen.passes(lane);
                store(
                        passes ? screen.kept : screen.residuals,
                        Bands.at(0) + lane,
                        bottom - top,
                        iterate(lane).residual.re,
                        top);
                if (!passes) {
                    iterate(lane)
                            .pieceOf(top)
                            .judge(
                                    iterations.get(first + lane).side,
                                    top,
                                    bottom,
                                    screen.sizes,
                                    Bands.at(0) + lane,
                                    Bands.WIDTH);
                }
            }
        }
    }

    private static void load(double[] vector, int from, int count, double[] band, int at) {
        for (int i = 0; i < count; i++) {
            band[at + Bands.WIDTH * i] = vector[from + i];
        }
    }

    private static void store(double[] band, int at, int count, double[] vector, int from) {
        for (int i = 0; i < count; i++) {
            vector[from + i] = band[at + Bands.WIDTH * i];
        }
    }
}
