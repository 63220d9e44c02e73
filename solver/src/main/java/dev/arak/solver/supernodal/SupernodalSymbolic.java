package dev.arak.solver.supernodal;

import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.scheduler.Schedule;
import dev.arak.scheduler.TaskGraph;
import dev.arak.solver.engine.Attempt;
import dev.arak.solver.engine.Forecast;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.engine.SymbolicFactor;
import dev.arak.solver.engine.Task;
import dev.arak.solver.machine.Lazy;
import dev.arak.solver.supernodal.plan.FactorPlan;
import dev.arak.solver.symbolic.Density;
import dev.arak.solver.symbolic.LayoutCodec;
import dev.arak.solver.symbolic.Structure;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The panels of one pattern, with a factorizer for each form and type of number that its values have called for. */
public final class SupernodalSymbolic implements SymbolicFactor {
    private final Numbering numbering;
    private final Settings settings;
    private final Lazy<Factorizer> expected;
    private final Map<String, Factorizer> factorizers = new ConcurrentHashMap<>();

    /** @param planning makes the factorizer for the analyzed values, which is put off, since a stored factor solves without it */
    SupernodalSymbolic(Problem analyzed, Numbering numbering, Settings settings, Supplier<Factorizer> planning) {
        this.numbering = numbering;
        this.settings = settings;
        expected = new Lazy<>(() -> factorizers.computeIfAbsent(variant(analyzed), unused -> planning.get()));
    }

    /** Problems that agree in this have factors of one shape. */
    public static String variant(Problem problem) {
        return problem.form() + " " + problem.type() + " "
                + problem.approximation().lowRank();
    }

    /** The plan for the analyzed values. */
    public FactorPlan plan() {
        return expected.get().plan;
    }

    @Override
    public Outline outline() {
        return numbering.outline;
    }

    @Override
    public Forecast forecast() {
        Placement placement = expected.get().experienced();
        return forecast(placement.plan(), placement.seconds());
    }

    @Override
    public Forecast simulate(int threads, int gpus, double perturbation) {
        FactorPlan plan = expected.get().experienced().imagine(threads, gpus, settings.resources());
        TaskGraph believed = plan.graph().perturbed(perturbation, 1);
        return forecast(
                plan,
                Schedule.simulate(
                                believed,
                                plan.graph(),
                                plan.machine(),
                                plan.platform().policy())
                        .makespan());
    }

    private Forecast forecast(FactorPlan plan, double seconds) {
        TaskGraph graph = plan.graph();
        return new Forecast(
                seconds,
                graph.totalSeconds(),
                graph.criticalPath(),
                graph.lowerBound(plan.machine()),
                expected.get().heapBytes(plan.machine().workers()),
                expected.get().expectsPaging() ? expected.get().budget.factorBytes : 0);
    }

    @Override
    public List<Task> predictedTrace() {
        return expected.get().experienced().plan().predictedTrace();
    }

    @Override
    public void cover(Density grid, int offset) {
        grid.add(numbering.layout, offset);
    }

    @Override
    public long fullRankBytes(Problem problem) {
        return numbering.shape(problem).bytes(panel -> 1);
    }

    @Override
    public NumericFactor factorize(Attempt attempt) {
        return factorize(attempt, Job::fill);
    }

    /** Factorizes in the caller's own way, which must leave every panel final. */
    public NumericFactor factorize(Attempt attempt, Consumer<Job> filling) {
        Problem problem = attempt.problem();
        Structure structure = plan().structure();
        Factorizer factorizer = factorizers.computeIfAbsent(
                variant(problem),
                unused -> new Factorizer(
                        problem, SupernodalEngine.expectsDelays(problem), structure, numbering, settings));
        for (Factorizer other : factorizers.values()) {
            if (other != factorizer) {
                other.release();
            }
        }
        return factorizer.factorize(attempt, filling);
    }

    /** Lets go of the memory that is kept for the next factorization. */
    void release() {
        factorizers.values().forEach(Factorizer::release);
    }

    @Override
    public void write(Encoder out) {
        LayoutCodec.write(numbering.layout, out);
    }

    @Override
    public NumericFactor read(Problem problem, Decoder in) {
        return SupernodalNumeric.read(problem, numbering, settings, in);
    }
}
