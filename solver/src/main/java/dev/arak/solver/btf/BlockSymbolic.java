package dev.arak.solver.btf;

import dev.arak.Prediction;
import dev.arak.TracedTask;
import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.solver.engine.Attempt;
import dev.arak.solver.engine.KnownPivots;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Outcome;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.engine.Predictions;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.engine.SymbolicFactor;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.memory.Reservation;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.symbolic.Density;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The plans of the parts, which are factorized one after another. */
final class BlockSymbolic implements SymbolicFactor {
    /** The numberings of the parts, the copies of their scales, and a solve's vector. */
    private static final long BYTES_PER_UNKNOWN = 64;

    /** A part, whether it is the wide engine's, and its plan. */
    record Member(Submatrix part, boolean wide, SymbolicFactor symbolic) {}

    private final Outline outline;
    final Partition partition;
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
    public Prediction prediction() {
        return sum(members.stream().map(member -> member.symbolic().prediction()));
    }

    @Override
    public boolean runsOnCores() {
        return members.stream().allMatch(member -> member.symbolic().runsOnCores());
    }

    @Override
    public Prediction simulate(int threads, int gpus, double perturbation) {
        return sum(members.stream().map(member -> member.symbolic().simulate(threads, gpus, perturbation)));
    }

    /** The prediction for parts that take turns. */
    Prediction sum(Stream<Prediction> parts) {
        return parts.reduce(Predictions.of(0, 0, 0, 0, Heap.toHold(ownBytes), 0), Predictions::sum);
    }

    /** One trace for several, each of which begins when the one before has ended. */
    static List<TracedTask> inTurn(List<List<TracedTask>> traces) {
        List<TracedTask> all = new ArrayList<>();
        double end = 0;
        for (List<TracedTask> trace : traces) {
            double origin = end;
            for (TracedTask task : trace) {
                all.add(new TracedTask(
                        task.kernel(),
                        task.m(),
                        task.n(),
                        task.k(),
                        task.operations(),
                        task.deviceOperations(),
                        task.device(),
                        task.worker(),
                        origin + task.start(),
                        origin + task.end(),
                        task.predictedSeconds()));
                end = Math.max(end, origin + task.end());
            }
        }
        return all;
    }

    @Override
    public List<TracedTask> predictedTrace() {
        return inTurn(members.stream()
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
    public Outcome factorize(Attempt attempt) {
        Heap.admit(ownBytes, "the factorization");
        List<NumericFactor> factors = new ArrayList<>();
        boolean whole = false;
        try {
            Outcome outcome = factorize(attempt, factors);
            whole = outcome instanceof NumericFactor;
            return outcome;
        } finally {
            if (!whole) {
                factors.forEach(NumericFactor::recycle);
            }
        }
    }

    private Outcome factorize(Attempt attempt, List<NumericFactor> factors) {
        long bytes = 0;
        for (Member member : members) {
            Submatrix part = member.part();
            KnownPivots known = attempt.known() instanceof BlockNumeric.PartPivots parts
                    ? parts.pivots().get(factors.size()).orElse(null)
                    : null;
            Outcome outcome = member.symbolic()
                    .factorize(
                            attempt.of(part.of(attempt.problem(), member.wide()), part.of(attempt.scaling()), known));
            if (!(outcome instanceof NumericFactor factor)) {
                return outcome instanceof Outcome.Breakdown inPart
                        ? new Outcome.Breakdown(part.unknowns()[inPart.unknown()], inPart.growth())
                        : outcome;
            }
            factors.add(factor);
            // To count a factor's bytes is a pass over its panels, and matters only under a limit.
            bytes += settings.memoryLimit() < Long.MAX_VALUE ? factor.usage().bytes() : 0;
            Reservation.requireWithin(bytes, settings.memoryLimit(), "the factorization");
        }
        return new BlockNumeric(this, attempt.problem(), attempt.scaling(), factors);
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
        return new BlockNumeric(this, problem, scaling, factors);
    }
}
