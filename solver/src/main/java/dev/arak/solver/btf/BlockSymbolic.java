package dev.arak.solver.btf;

import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.solver.engine.Attempt;
import dev.arak.solver.engine.Breakdown;
import dev.arak.solver.engine.Forecast;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.engine.SymbolicFactor;
import dev.arak.solver.engine.Task;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.memory.Reservation;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.symbolic.Density;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The plans of the parts, which are factorized one after another. */
final class BlockSymbolic implements SymbolicFactor {
    /** The numberings of the parts, the copies of their scales, and a solve's vector. */
    private static final long BYTES_PER_UNKNOWN = 64;

    /** A part, whether it is the wide engine's, and its plan. */
    record Member(Submatrix part, boolean wide, SymbolicFactor symbolic) {}

    private final Outline outline;
    private final Partition partition;
    private final List<Member> members;
    private final Settings settings;
    private final long ownBytes;

    BlockSymbolic(Problem analyzed, Outline outline, Partition partition, List<Member> members, Settings settings) {
        this.outline = outline;
        this.partition = partition;
        this.members = members;
        this.settings = settings;
        ownBytes = (Double.BYTES * (analyzed.type().complex() ? 2L : 1L) + 3 * Integer.BYTES)
                        * analyzed.matrix().storedEntries()
                + BYTES_PER_UNKNOWN * analyzed.matrix().rows();
    }

    @Override
    public Outline outline() {
        return outline;
    }

    @Override
    public Forecast forecast() {
        return sum(SymbolicFactor::forecast);
    }

    @Override
    public Forecast simulate(int threads, int gpus, double perturbation) {
        return sum(part -> part.simulate(threads, gpus, perturbation));
    }

    private Forecast sum(Function<SymbolicFactor, Forecast> each) {
        Forecast sum = new Forecast(0, 0, 0, 0, Heap.toHold(ownBytes), 0);
        for (Member member : members) {
            Forecast next = each.apply(member.symbolic());
            sum = new Forecast(
                    sum.seconds() + next.seconds(),
                    sum.workSeconds() + next.workSeconds(),
                    sum.criticalPathSeconds() + next.criticalPathSeconds(),
                    sum.lowerBoundSeconds() + next.lowerBoundSeconds(),
                    sum.heapBytes() + next.heapBytes() - Heap.toHold(0),
                    sum.diskBytes() + next.diskBytes());
        }
        return sum;
    }

    @Override
    public List<Task> predictedTrace() {
        return Task.inTurn(members.stream()
                .map(member -> member.symbolic().predictedTrace())
                .toList());
    }

    @Override
    public void cover(Density grid, int offset) {
        members.forEach(
                member -> member.symbolic().cover(grid, offset + member.part().start()));
    }

    @Override
    public long fullRankBytes(Problem problem) {
        return members.stream()
                .mapToLong(
                        member -> member.symbolic().fullRankBytes(member.part().of(problem, member.wide())))
                .sum();
    }

    @Override
    public NumericFactor factorize(Attempt attempt) {
        Heap.admit(ownBytes, "the factorization");
        List<NumericFactor> factors = new ArrayList<>();
        long bytes = 0;
        for (Member member : members) {
            Submatrix part = member.part();
            try {
                factors.add(member.symbolic()
                        .factorize(new Attempt(
                                part.of(attempt.problem(), member.wide()),
                                part.of(attempt.scaling()),
                                attempt.numerics())));
            } catch (Breakdown breakdown) {
                factors.forEach(NumericFactor::recycle);
                throw attempt.breakdown(part.unknowns()[breakdown.unknown], breakdown.growth);
            }
            // To count a factor's bytes is a pass over its panels, and matters only under a limit.
            bytes += settings.resources().memoryLimit() < Long.MAX_VALUE
                    ? factors.get(factors.size() - 1).bytes()
                    : 0;
            Reservation.requireWithin(bytes, settings.resources().memoryLimit(), "the factorization");
        }
        return new BlockNumeric(attempt.problem(), attempt.scaling(), partition, factors);
    }

    @Override
    public void write(Encoder out) {
        out.putArray(partition.starts);
        for (Member member : members) {
            out.putBoolean(member.wide());
            member.symbolic().outline().write(out);
            member.symbolic().write(out);
        }
    }

    @Override
    public NumericFactor read(Problem problem, Decoder in) {
        List<NumericFactor> factors = new ArrayList<>();
        Scaling scaling = new Scaling(
                new double[problem.matrix().rows()], new double[problem.matrix().rows()]);
        for (Member member : members) {
            Submatrix part = member.part();
            NumericFactor factor = member.symbolic().read(part.of(problem, member.wide()), in);
            factors.add(factor);
            Scaling own = factor.scaling();
            for (int k = 0; k < part.order(); k++) {
                scaling.rows()[part.equations()[k]] = own.rows()[k];
                scaling.columns()[part.unknowns()[k]] = own.columns()[k];
            }
        }
        return new BlockNumeric(problem, scaling, partition, factors);
    }
}
