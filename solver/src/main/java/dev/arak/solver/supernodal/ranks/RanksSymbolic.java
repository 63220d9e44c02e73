package dev.arak.solver.supernodal.ranks;

import dev.arak.kernels.Compression;
import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.kernels.bytes.Messaging;
import dev.arak.kernels.factor.FactorShape;
import dev.arak.scheduler.Machine;
import dev.arak.solver.engine.Attempt;
import dev.arak.solver.engine.Forecast;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.engine.SymbolicFactor;
import dev.arak.solver.engine.Task;
import dev.arak.solver.machine.Lazy;
import dev.arak.solver.post.Cluster;
import dev.arak.solver.supernodal.SupernodalEngine;
import dev.arak.solver.supernodal.SupernodalSymbolic;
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
    private final Cluster cluster;
    private final Lazy<Outlook> outlook;

    private final Map<String, RootFactorizer> factorizers = new ConcurrentHashMap<>();

    @SuppressWarnings("ArrayRecordComponent")
    private record Outlook(Forecast forecast, long[] heapBytes, FactorPlan rootsPlan) {}

    RanksSymbolic(Problem analyzed, boolean expectsDelays, Distribution distribution, Settings settings) {
        this.analyzed = analyzed;
        this.expectsDelays = expectsDelays;
        this.distribution = distribution;
        this.settings = settings;
        cluster = settings.resources().cluster();
        outlook = new Lazy<>(() -> outlook(distribution));
    }

    /** For ranks that compute on their cores, and page nothing. */
    private Outlook outlook(Distribution dealt) {
        Function<Messaging, Structure> views = dealt.views();
        Platform platform = Platform.ofCores(
                dealt.tiles(), settings.cpu(), settings.resources().policy());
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
    public Forecast forecast() {
        return outlook.get().forecast;
    }

    @Override
    public long[] heapBytesByRank() {
        return outlook.get().heapBytes.clone();
    }

    /** The threads are those of each rank. */
    @Override
    public Forecast simulate(int threads, int gpus, double perturbation) {
        if (gpus > 0 || perturbation > 0) {
            throw Cluster.refusal("a simulation with GPUs or with perturbed costs");
        }
        return threads == distribution.tiles()
                ? forecast()
                : outlook(new Distribution(outline(), distribution.structure(), distribution.owners(), threads))
                        .forecast;
    }

    /** The root's tasks, as if no message kept them waiting. */
    @Override
    public List<Task> predictedTrace() {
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
    public NumericFactor factorize(Attempt attempt) {
        return factorizerFor(attempt.problem()).factorize(attempt);
    }

    private RootFactorizer factorizerFor(Problem problem) {
        return factorizers.computeIfAbsent(
                SupernodalSymbolic.variant(problem),
                variant -> new RootFactorizer(
                        problem,
                        variant.equals(SupernodalSymbolic.variant(analyzed))
                                ? expectsDelays
                                : SupernodalEngine.expectsDelays(problem),
                        distribution,
                        settings.resources()));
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
