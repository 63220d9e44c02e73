package dev.arak.solver.supernodal;

import dev.arak.kernels.NumberType;
import dev.arak.kernels.cpu.Factors;
import dev.arak.kernels.factor.Factor;
import dev.arak.kernels.factor.FactorShape;
import dev.arak.kernels.factor.Sweep;
import dev.arak.kernels.offload.DeviceFactor;
import dev.arak.solver.engine.Direction;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.machine.Operation;
import dev.arak.solver.vectors.Column;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** One sweep for up to a fixed number of right-hand sides, with the copying in and out. It serves one solve at a time. */
final class Pass {
    private static final int UNKNOWNS_AT_A_TIME = 256;
    private static final Side NO_SIDE = new Side(new int[0], new int[0], new double[0]);
    private static final Supplier<List<Column>> NO_SOLUTIONS = List::of;

    private final NumberType type;
    private final Loops loops;
    private final Sweep.Plane[][] planes;

    /** A power of two near each right-hand side's size, so that single precision can hold its entries. */
    private final double[] sizes;

    private final IntConsumer resizing;
    private final Runnable loading;
    private final Runnable sweeping;
    private final Runnable storing;

    /** Of the solve under way. A real factor counts the planes of complex columns, from {@link #first} on. */
    private List<Column> columns = List.of();

    private Supplier<List<Column>> solutions = NO_SOLUTIONS;
    private int first;
    private int count;
    private boolean splits;
    private Direction direction = Direction.DIRECT;
    private Side side = NO_SIDE;

    /** On the cores. */
    Pass(Factor factor, SweepPlan plan, int count, Loops loops) {
        this(factor, factor.sweep(plan.slots(), plan.slotCount(), count), plan, loops);
    }

    private Pass(Factor factor, Sweep sweep, SweepPlan plan, Loops loops) {
        this(
                factor.shape(),
                sweep.rightHandSides(),
                sweep::plane,
                sweep::resize,
                loops,
                pass -> plan.runner(
                        factor,
                        sweep,
                        () -> pass.direction,
                        loops.threads(Operation.SOLVE, (long) (plan.entries() * sweep.rightHandSides())),
                        loops,
                        pass::takeSolutions));
    }

    /** On a device. */
    static Pass of(FactorShape shape, DeviceFactor copy, Loops loops) {
        double[] values = new double[shape.layout().order() * shape.planes()];
        return new Pass(
                shape,
                1,
                (index, part) -> Factors.plane(values, part, shape.planes()),
                one -> {},
                loops,
                pass -> () -> {
                    copy.solve(values, pass.direction == Direction.TRANSPOSED);
                    pass.takeSolutions();
                });
    }

    private Pass(
            FactorShape shape,
            int count,
            BiFunction<Integer, Integer, Sweep.Plane> plane,
            IntConsumer resizing,
            Loops loops,
            Function<Pass, Runnable> sweeper) {
        this.loops = loops;
        this.resizing = resizing;
        type = shape.type();
        planes = new Sweep.Plane[count][shape.planes()];
        for (int index = 0; index < count; index++) {
            for (int part = 0; part < shape.planes(); part++) {
                planes[index][part] = plane.apply(index, part);
            }
        }
        sizes = new double[count];
        int order = shape.layout().order();
        loading = loops.prepare(Operation.PERMUTATION, (long) order * count, order, (from, to) -> copy(from, to, true));
        storing =
                loops.prepare(Operation.PERMUTATION, (long) order * count, order, (from, to) -> copy(from, to, false));
        sweeping = sweeper.apply(this);
    }

    private void takeSolutions() {
        columns = solutions.get();
    }

    boolean suits(int wanted, Loops other) {
        return wanted <= sizes.length && other.equals(loops);
    }

    void run(
            List<Column> b,
            Supplier<List<Column>> x,
            int from,
            int width,
            Side equations,
            Side unknowns,
            Direction sweeps) {
        count = width;
        resizing.accept(width);
        columns = b;
        solutions = x;
        first = from;
        side = equations;
        direction = sweeps;
        splits = b.get(0).isComplex() && !type.complex();
        for (int index = 0; index < count; index++) {
            double size =
                    type.single() ? column(index).size(equations.scales(), hasReal(index), hasImaginary(index)) : 1;
            sizes[index] = Column.unitFor(size);
        }
        loading.run();
        sweeping.run();
        side = unknowns;
        storing.run();
        columns = List.of();
        solutions = NO_SOLUTIONS;
        side = NO_SIDE;
    }

    private Column column(int index) {
        return columns.get((first + index) / (splits ? 2 : 1));
    }

    private boolean hasReal(int index) {
        return !splits || (first + index) % 2 == 0;
    }

    private boolean hasImaginary(int index) {
        return splits ? !hasReal(index) : type.complex();
    }

    /** A few unknowns at a time for all vectors, since a sweep holds the values of one unknown together. */
    private void copy(int from, int to, boolean in) {
        for (int start = from; start < to; start += UNKNOWNS_AT_A_TIME) {
            int end = Math.min(to, start + UNKNOWNS_AT_A_TIME);
            for (int plane = 0, parts = planes[0].length; plane < count * parts; plane++) {
                copy(plane / parts, plane % parts, start, end, in);
            }
        }
    }

    private void copy(int index, int part, int start, int end, boolean in) {
        Column column = column(index);
        boolean real = part == 0 && hasReal(index);
        double[] values = real || !column.isComplex() ? column.re() : column.im();
        double sign = real ? 1 : column.isComplex() ? column.sign() : 0;
        if (in) {
            planes[index][part].load(
                    start, end, values, column.offset(), side.position(), side.scales(), sign / sizes[index]);
        } else {
            planes[index][part].store(
                    start, end, values, column.offset(), side.position(), side.scales(), sign * sizes[index]);
        }
    }
}
