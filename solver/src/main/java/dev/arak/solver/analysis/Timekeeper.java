package dev.arak.solver.analysis;

import dev.arak.Prediction;
import dev.arak.TracedTask;
import dev.arak.kernels.VectorSupport;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.engine.SymbolicFactor;
import dev.arak.solver.machine.DeviceModel;
import dev.arak.solver.machine.Pace;
import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.DoubleAdder;
import org.jspecify.annotations.Nullable;

/** Turns an engine's predictions into this machine's, and learns its {@link Pace} from the factorizations on one analysis. Thread-safe. */
public final class Timekeeper {
    /** The JVM has compiled an engine once that has worked for so long: in panels, and by columns. */
    private static final double[] SECONDS_TO_WARM = {2, 0.5};

    private static final int LEAST_RUNS = 3;

    /** One analysis tells the pace once its factorizations have taken so long in all. */
    private static final double LEAST_SECONDS = 0.02;

    /** A shorter factorization is mostly overhead, which a longer one does not have in proportion. */
    private static final double LEAST_PREDICTED_SECONDS = 1e-5;

    /** In a cold JVM, the tasks that begin so late run at their full speed. */
    private static final double COLD_SECONDS = 1.5;

    /** Where the diagonal is weak, delayed pivots add about this much, as a rule. */
    private static final double WITH_DELAYS = 1.25;

    /** The solves that test a widely scaled factor, and the search for a milder scaling. */
    private static final double TEST_SECONDS_PER_ENTRY = 6e-8;

    /** The engines' seconds of work in this process. */
    private static final DoubleAdder[] WORKED = {new DoubleAdder(), new DoubleAdder()};

    private final DeviceModel cpu;
    private final SymbolicFactor symbolic;
    private final Problem problem;
    private final int engine;
    private final int entry;
    private final boolean expectsDelays;

    /** Null for a model that is to be obeyed as it is, or that learns by itself. */
    private final @Nullable Pace pace;

    /** As it was when the analysis was made, which never changes. */
    private final OptionalDouble ratio;

    private final boolean isTypical;
    private int runs;
    private double worked;
    private double best = Double.POSITIVE_INFINITY;
    private double predicted = Double.NaN;

    Timekeeper(Problem problem, EngineKind kind, SymbolicFactor symbolic, boolean weak, Settings settings) {
        this.problem = problem;
        this.symbolic = symbolic;
        cpu = settings.cpu();
        boolean byColumns = kind == EngineKind.COLUMN;
        Outline outline = symbolic.outline();
        engine = byColumns ? 1 : 0;
        entry = Pace.entry(byColumns, outline.flops() / Math.max(1, outline.nonzeros()));
        expectsDelays = weak && !byColumns && !settings.options().staticPivoting();
        pace = !byColumns && cpu.hasLearned() ? null : cpu.pace();
        ratio = pace == null ? OptionalDouble.empty() : pace.ratio(entry);
        isTypical = problem.lowRank() == 0
                && (byColumns
                        || settings.vectorizes(problem.operations(outline.flops()))
                        || !VectorSupport.available());
    }

    /**
     * @param knowsDelays whether the engine has priced those of a factor
     * @param tests whether the first factor will be tested
     * @param onCores whether the prediction is for cores alone, as far as it is imagined
     */
    Prediction tell(Prediction engines, boolean knowsDelays, boolean tests, boolean onCores) {
        boolean scales = ratio.isPresent() && onCores && symbolic.runsOnCores();
        double delays = expectsDelays && !knowsDelays ? WITH_DELAYS : 1;
        double testSeconds = tests ? TEST_SECONDS_PER_ENTRY * problem.matrix().storedEntries() : 0;
        return told(
                engines,
                delays,
                testSeconds,
                scales ? ratio.getAsDouble() : 1,
                scales || cpu.isMeasuredHere(engine == 0));
    }

    /** QR runs on the kernels of the panels, with long columns. */
    public static Prediction ofQr(Prediction engines, DeviceModel cpu) {
        Pace pace = cpu.pace();
        OptionalDouble ratio = pace == null ? OptionalDouble.empty() : pace.ratio(Pace.entry(false, 100));
        return told(engines, 1, 0, ratio.orElse(1), ratio.isPresent() || cpu.isMeasuredHere(false));
    }

    private static Prediction told(
            Prediction engines, double delays, double testSeconds, double ratio, boolean measuredHere) {
        return new Prediction(
                ratio * delays * engines.seconds(),
                ratio * (delays * engines.coldSeconds() + testSeconds) + compilingSeconds(engines.seconds()),
                ratio * engines.workSeconds(),
                ratio * engines.criticalPathSeconds(),
                ratio * engines.lowerBoundSeconds(),
                engines.heapBytes(),
                engines.diskBytes(),
                measuredHere);
    }

    /** What a cold JVM loses, fitted to matrices of applications: a longer factorization has more of its code compiled, and waits for more. */
    private static double compilingSeconds(double seconds) {
        return 0.03 + Math.min(1.6, 1.45 * Math.pow(seconds, 0.4));
    }

    /** Notes how long a factor took. Noise and a cold JVM only ever slow it, so the best time counts. It allocates nothing after the second call. */
    public synchronized void observe(double seconds, NumericFactor factor) {
        WORKED[engine].add(seconds);
        if (pace == null
                || !isTypical
                || factor.problem().form() != problem.form()
                || !factor.problem().type().equals(problem.type())) {
            return;
        }
        best = Math.min(best, seconds);
        worked += seconds;
        runs = Math.min(runs + 1, LEAST_RUNS);
        if (runs == 1 && seconds > 2 * COLD_SECONDS && engine == 0 && symbolic.runsOnCores()) {
            pace.set(entry, paceOfWarmTasks(factor.trace().get()));
        } else if (runs == 2) {
            predicted = symbolic.runsOnCores()
                    ? (expectsDelays ? WITH_DELAYS : 1) * symbolic.prediction().seconds()
                    : Double.NaN;
        } else if (runs == LEAST_RUNS
                && worked > LEAST_SECONDS
                && predicted > LEAST_PREDICTED_SECONDS
                && WORKED[engine].sum() > SECONDS_TO_WARM[engine]) {
            pace.set(entry, best / predicted);
        }
    }

    /** NaN if they are too few to tell. */
    static double paceOfWarmTasks(List<TracedTask> trace) {
        double taken = 0;
        double foretold = 0;
        for (TracedTask task : trace) {
            taken += task.start() > COLD_SECONDS ? task.end() - task.start() : 0;
            foretold += task.start() > COLD_SECONDS ? task.predictedSeconds() : 0;
        }
        return taken > COLD_SECONDS / 2 ? taken / foretold : Double.NaN;
    }
}
