package dev.arak.mpi.engine;

import dev.arak.Prediction;
import dev.arak.TracedTask;
import dev.arak.kernels.Compression;
import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.kernels.bytes.Messaging;
import dev.arak.kernels.factor.FactorShape;
import dev.arak.scheduler.Machine;
import dev.arak.solver.engine.Attempt;
import dev.arak.solver.engine.Cluster;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Outcome;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.engine.SymbolicFactor;
import dev.arak.solver.machine.Lazy;
import dev.arak.solver.supernodal.SupernodalEngine;
import dev.arak.solver.supernodal.plan.FactorPlan;
import dev.arak.solver.supernodal.plan.Platform;
import dev.arak.solver.symbolic.Density;
import dev.arak.solver.symbolic.Structure;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** An analysis whose panels are dealt among ranks, as the root has it. */
final class RanksSymbolic implements SymbolicFactor {
    private final Problem analyzed;
    private final boolean expectsDelays;
    private final Distribution distribution;
    private final Settings settings;
    private final RankCluster cluster;
    private final Lazy<Outlook> outlook;

    private final Map<String, RootFactorizer> factorizers = new ConcurrentHashMap<>();

    @SuppressWarnings("ArrayRecordComponent")
    private record Outlook(Prediction prediction, long[] heapBytes, FactorPlan rootsPlan) {}

    RanksSymbolic(
            Problem analyzed,
            boolean expectsDelays,
            Distribution distribution,
            RankCluster cluster,
            Settings settings) {
        this.analyzed = analyzed;
        this.expectsDelays = expectsDelays;
        this.distribution = distribution;
        this.settings = settings;
        this.cluster = cluster;
        outlook = new Lazy<>(() -> outlook(distribution));
    }

    /** For ranks that compute on their cores, and page nothing. */
    private Outlook outlook(Distribution dealt) {
        Function<Messaging, Structure> views = dealt.views();
        Platform platform = Platform.ofCores(
                dealt.tiles(), settings.cpu(), settings.internal().policy());
        List<FactorPlan> plans = IntStream.range(0, cluster.ranks())
                .mapToObj(rank -> FactorPlan.of(
                        views.apply(new Messaging.Absent(rank, cluster.ranks())),
                        analyzed.type(),
                        analyzed.form(),
                        platform))
                .toList();
        LocalEntries local = new LocalEntries(analyzed.matrix(), dealt, cluster.ranks());
        long[] heapBytes = new long[plans.size()];
        Arrays.setAll(
                heapBytes,
                rank -> SupernodalEngine.heapBytes(
                        rank == Messaging.ROOT ? analyzed : local.of(analyzed, rank), plans.get(rank), expectsDelays));
        Machine.Bus network = settings.cpu().network();
        if (cluster.bytesPerSecond() > 0) {
            network = new Machine.Bus(network.latencySeconds(), cluster.bytesPerSecond());
        }
        return new Outlook(
                RankSimulation.play(
                        plans,
                        network,
                        cluster.neighbours(),
                        LongStream.of(heapBytes).max().orElseThrow()),
                heapBytes,
                plans.get(Messaging.ROOT));
    }

    @Override
    public Outline outline() {
        return distribution.outline();
    }

    @Override
    public Prediction prediction() {
        return outlook.get().prediction;
    }

    @Override
    public long[] heapBytesByRank() {
        return outlook.get().heapBytes.clone();
    }

    /** The threads are those of each rank. */
    @Override
    public Prediction simulate(int threads, int gpus, double perturbation) {
        if (gpus > 0 || perturbation > 0) {
            throw Cluster.refusal("a simulation with GPUs or with perturbed costs");
        }
        return threads == distribution.tiles()
                ? prediction()
                : outlook(new Distribution(outline(), distribution.structure(), distribution.owners(), threads))
                        .prediction;
    }

    /** The root's tasks, as if no message kept them waiting. */
    @Override
    public List<TracedTask> predictedTrace() {
        return outlook.get().rootsPlan.predictedTrace();
    }

    @Override
    public void cover(Density grid, int offset) {
        grid.add(distribution.structure().layout(), offset);
    }

    @Override
    public long fullRankBytes(Problem problem) {
        return new FactorShape(distribution.structure().layout(), problem.type(), problem.form(), Compression.NONE)
                .bytes(panel -> 1);
    }

    @Override
    public Outcome factorize(Attempt attempt) {
        return factorizerFor(attempt.problem()).factorize(attempt, this::prediction);
    }

    private RootFactorizer factorizerFor(Problem problem) {
        return factorizers.computeIfAbsent(
                problem.variant(),
                variant -> new RootFactorizer(
                        problem,
                        expectsDelays && problem.form().pivots(),
                        distribution,
                        cluster.communicator(),
                        settings.options()));
    }

    @Override
    public void write(Encoder out) {
        throw Cluster.refusal("storing an analysis or a factor");
    }

    @Override
    public NumericFactor read(Problem problem, Decoder in) {
        throw Cluster.refusal("loading a factor");
    }
}
