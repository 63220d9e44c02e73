package dev.arak.solver.numeric;

import dev.arak.kernels.Factor;
import dev.arak.kernels.NumberType;
import dev.arak.kernels.Sweep;
import dev.arak.solver.machine.Operation;
import dev.arak.solver.plan.SweepPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Bare solves with a factor: scale, permute, sweep forward and backward, and undo the first two. Thread-safe. */
public final class Substitution {
    /** With fewer right-hand sides, packing the factor for a block of them costs more than it saves. */
    private static final int FEWEST_FOR_A_BLOCK = 4;

    private static final int UNKNOWNS_AT_A_TIME = 256;

    private final Factor factor;
    private final NumberType type;
    private final SweepPlan plan;

    private final AtomicReference<@Nullable Sweep> spare = new AtomicReference<>();

    public Substitution(Factor factor, NumberType type, SweepPlan plan) {
        this.factor = factor;
        this.type = type;
        this.plan = plan;
    }

    public Factor factor() {
        return factor;
    }

    /** A real factor takes the two planes of a complex vector as two right-hand sides. */
    public List<Vector> solve(List<Vector> b, Side equations, Side unknowns, boolean transposed) {
        List<Vector> x = new ArrayList<>();
        List<Vector> in = new ArrayList<>();
        List<Vector> out = new ArrayList<>();
        for (Vector vector : b) {
            Vector solution = vector.zeros();
            x.add(solution);
            in.addAll(planes(vector));
            out.addAll(planes(solution));
        }
        for (int from = 0, count; from < in.size(); from += count) {
            count = in.size() - from < FEWEST_FOR_A_BLOCK ? 1 : Math.min(Sweep.WIDEST, in.size() - from);
            Sweep sweep = count == 1 ? spare.getAndSet(null) : null;
            if (sweep == null) {
                sweep = factor.sweep(plan.slots(), plan.slotCount(), count);
            }
            int workers = in.get(from).loops.threads(Operation.SOLVE, (long) (plan.entries() * count));
            Copier copier = new Copier(
                    sweep, in.subList(from, from + count), out.subList(from, from + count), equations, unknowns);
            plan.run(sweep, transposed, workers, copier);
            if (count == 1) {
                spare.set(sweep);
            }
        }
        return x;
    }

    private List<Vector> planes(Vector vector) {
        return vector.isComplex() && !type.complex()
                ? List.of(Vector.real(vector.re, vector.loops), Vector.real(vector.im, vector.loops))
                : List.of(vector);
    }

    private final class Copier implements SweepPlan.Transfer {
        private final Sweep sweep;
        private final List<Vector> b;
        private final List<Vector> x;
        private final Side equations;
        private final Side unknowns;

        /** A power of two near each right-hand side's size, so that single precision can hold its entries. */
        private final double[] sizes;

        Copier(Sweep sweep, List<Vector> b, List<Vector> x, Side equations, Side unknowns) {
            this.sweep = sweep;
            this.b = b;
            this.x = x;
            this.equations = equations;
            this.unknowns = unknowns;
            sizes = b.stream()
                    .mapToDouble(vector -> type.single() ? vector.normInf(equations.scales(), false) : 1)
                    .map(norm -> Math.scalb(1.0, Math.max(Double.MIN_EXPONENT, Math.getExponent(norm))))
                    .toArray();
        }

        /** A few unknowns at a time for all vectors, since a sweep holds the values of one unknown together. */
        @Override
        public void load(int from, int to) {
            for (int first = from; first < to; first += UNKNOWNS_AT_A_TIME) {
                for (int column = 0; column < b.size(); column++) {
                    load(first, Math.min(to, first + UNKNOWNS_AT_A_TIME), column);
                }
            }
        }

        private void load(int from, int to, int column) {
            int[] order = equations.order();
            double[] scales = equations.orderedScales();
            Vector vector = b.get(column);
            double shrink = 1 / sizes[column];
            for (int k = from; k < to; k++) {
                double im = type.complex() ? vector.im[order[k]] * scales[k] * shrink : 0;
                sweep.set(k, column, vector.re[order[k]] * scales[k] * shrink, im);
            }
        }

        @Override
        public void store(int from, int to) {
            for (int first = from; first < to; first += UNKNOWNS_AT_A_TIME) {
                for (int column = 0; column < x.size(); column++) {
                    store(first, Math.min(to, first + UNKNOWNS_AT_A_TIME), column);
                }
            }
        }

        private void store(int from, int to, int column) {
            int[] order = unknowns.order();
            double[] scales = unknowns.orderedScales();
            Vector vector = x.get(column);
            for (int k = from; k < to; k++) {
                vector.re[order[k]] = sweep.real(k, column) * sizes[column] * scales[k];
                if (type.complex()) {
                    vector.im[order[k]] = sweep.imaginary(k, column) * sizes[column] * scales[k];
                }
            }
        }
    }
}
