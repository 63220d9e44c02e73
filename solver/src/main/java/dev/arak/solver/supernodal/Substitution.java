package dev.arak.solver.supernodal;

import dev.arak.kernels.NumberType;
import dev.arak.kernels.factor.Factor;
import dev.arak.kernels.factor.Sweep;
import dev.arak.solver.machine.Lazy;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.machine.Operation;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.memory.Spare;
import dev.arak.solver.supernodal.plan.SweepPlan;
import dev.arak.solver.vectors.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Bare solves with a factor: scale, permute, sweep forward and backward, and undo the first two. Thread-safe. */
final class Substitution {
    /** Fewer right-hand sides go faster one by one than padded to whole vectors. */
    private static final int FEWEST_FOR_A_BLOCK = 3;

    private static final int UNKNOWNS_AT_A_TIME = 256;

    private final Factor factor;
    private final NumberType type;
    private final Lazy<SweepPlan> sweeps;

    /** The latest sweep for one right-hand side, and the latest for a block, unless the heap has needed their room. */
    private final List<Spare<Sweep>> spares = List.of(new Spare<>(), new Spare<>());

    Substitution(Factor factor, Lazy<SweepPlan> sweeps) {
        this.factor = factor;
        type = factor.shape().type();
        this.sweeps = sweeps;
    }

    Factor factor() {
        return factor;
    }

    /** Fills x, which is asked for during the sweep: fresh memory for it can take a good part of that time. */
    void solve(
            List<Column> b, Supplier<List<Column>> x, Side equations, Side unknowns, boolean transposed, Loops loops) {
        SweepPlan plan = sweeps.get();
        List<Column> in = inFactorsField(b);
        List<Column> out = new ArrayList<>();
        for (int from = 0, count; from < in.size(); from += count) {
            count = in.size() - from < FEWEST_FOR_A_BLOCK
                    ? 1
                    : Math.min(factor.widestSweep(plan.slotCount()), in.size() - from);
            int kind = count == 1 ? 0 : 1;
            Sweep sweep = spares.get(kind).take();
            if (sweep == null || sweep.rightHandSides() != count) {
                Heap.admit((long) plan.slotCount() * count * type.bytes(), "the solve");
                sweep = factor.sweep(plan.slots(), plan.slotCount(), count);
            }
            int workers = loops.threads(Operation.SOLVE, (long) (plan.entries() * count));
            Copier copier = new Copier(sweep, in.subList(from, from + count), equations, unknowns);
            int order = equations.order().length;
            loops.each(Operation.PERMUTATION, (long) order * count, order, copier::load);
            plan.run(
                    sweep, transposed, workers, loops, from > 0 ? () -> {} : () -> out.addAll(inFactorsField(x.get())));
            List<Column> targets = out.subList(from, from + count);
            loops.each(
                    Operation.PERMUTATION,
                    (long) order * count,
                    order,
                    (first, end) -> copier.store(targets, first, end));
            spares.get(kind).keep(sweep);
        }
    }

    /** A real factor takes the two planes of a complex vector as two right-hand sides. */
    private List<Column> inFactorsField(List<Column> columns) {
        List<Column> taken = new ArrayList<>();
        for (Column column : columns) {
            taken.addAll(column.isComplex() && !type.complex() ? column.planes() : List.of(column));
        }
        return taken;
    }

    private final class Copier {
        private final Sweep sweep;
        private final List<Column> b;
        private final Side equations;
        private final Side unknowns;

        /** A power of two near each right-hand side's size, so that single precision can hold its entries. */
        private final double[] sizes;

        Copier(Sweep sweep, List<Column> b, Side equations, Side unknowns) {
            this.sweep = sweep;
            this.b = b;
            this.equations = equations;
            this.unknowns = unknowns;
            sizes = new double[b.size()];
            for (int column = 0; column < sizes.length; column++) {
                double size = type.single() ? b.get(column).size(equations.scales()) : 1;
                sizes[column] = Math.scalb(1.0, Math.max(Double.MIN_EXPONENT, Math.getExponent(size)));
            }
        }

        /** A few unknowns at a time for all vectors, since a sweep holds the values of one unknown together. */
        void load(int from, int to) {
            for (int first = from; first < to; first += UNKNOWNS_AT_A_TIME) {
                int end = Math.min(to, first + UNKNOWNS_AT_A_TIME);
                for (int index = 0; index < b.size(); index++) {
                    Column column = b.get(index);
                    load(sweep.plane(index, 0), first, end, column.re(), column.offset(), 1 / sizes[index]);
                    if (column.isComplex()) {
                        load(
                                sweep.plane(index, 1),
                                first,
                                end,
                                column.im(),
                                column.offset(),
                                column.sign() / sizes[index]);
                    } else if (type.complex()) {
                        load(sweep.plane(index, 1), first, end, column.re(), column.offset(), 0);
                    }
                }
            }
        }

        private void load(Sweep.Plane plane, int from, int to, double[] values, int offset, double factor) {
            plane.load(from, to, values, offset, equations.position(), equations.scales(), factor);
        }

        void store(List<Column> x, int from, int to) {
            for (int first = from; first < to; first += UNKNOWNS_AT_A_TIME) {
                int end = Math.min(to, first + UNKNOWNS_AT_A_TIME);
                for (int index = 0; index < x.size(); index++) {
                    Column column = x.get(index);
                    store(sweep.plane(index, 0), first, end, column.re(), column.offset(), sizes[index]);
                    if (column.isComplex()) {
                        store(
                                sweep.plane(index, 1),
                                first,
                                end,
                                column.im(),
                                column.offset(),
                                column.sign() * sizes[index]);
                    }
                }
            }
        }

        private void store(Sweep.Plane plane, int from, int to, double[] values, int offset, double factor) {
            plane.store(from, to, values, offset, unknowns.position(), unknowns.scales(), factor);
        }
    }
}
