package dev.arak.solver.driver;

import dev.arak.Engine;
import dev.arak.Method;
import dev.arak.NotPositiveDefiniteException;
import dev.arak.Options;
import dev.arak.Precision;
import dev.arak.kernels.PivotException;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.analysis.AnalyzedMatrix;
import dev.arak.solver.analysis.EngineKind;
import dev.arak.solver.engine.Attempt;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Outcome;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Refusals;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.engine.SymbolicFactor;
import dev.arak.solver.machine.Log;
import dev.arak.solver.scaling.MildScaling;
import dev.arak.solver.scaling.Scaler;
import dev.arak.solver.scaling.ScalerCheck;
import dev.arak.solver.scaling.Scaling;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Factorizes one set of values, diagnoses the factor, and chooses again, until one can be trusted. One exists at a time. */
final class Driver {
    /** A stable factor whose test solve is this good is not given up for an overgrown one. */
    private static final double TOLERABLE_ERROR = 1e-3;

    final SparseMatrix values;
    final Settings settings;
    private final Options options;
    private final BiFunction<SymbolicFactor, Attempt, Outcome> engine;
    private History history;

    /** Gives the history that the analyzed values lead to, until it has been asked. */
    private @Nullable Supplier<History> baseline;

    /** The first factor that the values call for. */
    private @Nullable Problem first;

    /** Their usual scaler, and the method that it is for. */
    private @Nullable Scaler scaler;

    private Method scaledFor = Method.AUTO;

    /** Whether Cholesky has broken down only in an approximate factor, whose own error may have been the cause. */
    boolean doubtsBreakdown;

    /** Their mild scaling, once a strategy calls for it. */
    private @Nullable Scaling mild;

    private @Nullable ScalerCheck check;

    Driver(SparseMatrix values, History history, @Nullable Supplier<History> baseline, Settings settings) {
        this(values, history, settings, SymbolicFactor::factorize);
        this.baseline = baseline;
    }

    /** @param engine makes one factor in the caller's own way */
    Driver(
            SparseMatrix values,
            History history,
            Settings settings,
            BiFunction<SymbolicFactor, Attempt, Outcome> engine) {
        this.values = values;
        this.history = history;
        this.settings = settings;
        this.engine = engine;
        options = settings.options();
    }

    History history() {
        return history;
    }

    CheckedFactor factorize() {
        take();
        Strategy usual = Strategy.usual(first().method(), options);
        CheckedFactor habitual = byHabit(usual);
        return habitual != null ? habitual : search(attempt(usual, false));
    }

    /** Tries Cholesky once more, at full rank and precision. */
    CheckedFactor factorizeExactly() {
        doubtsBreakdown = false;
        Precision precision = options.precision() == Precision.MIXED ? Precision.DOUBLE : options.precision();
        return search(attempt(Strategy.usual(Method.CHOLESKY, precision, 0, 1, options), false));
    }

    /** Goes on from a factor of these values that has failed in use. */
    CheckedFactor improve(Trial failed) {
        first = first != null ? first : failed.factor().problem;
        noteMildScaling(failed.factor(), failed.diagnosis);
        return search(failed);
    }

    private CheckedFactor search(Trial start) {
        Trial.Score best = null;
        for (Trial trial = start; ; ) {
            if (trial.diagnosis == Diagnosis.SOUND && !trial.isMuchWorseThan(best)) {
                return accept(trial.factor());
            }
            boolean contented = trial.strategy.fill() == Strategy.Fill.RELAXED
                    && best != null
                    && best.stable()
                    && best.forwardError() <= TOLERABLE_ERROR;
            best = trial.bestWith(best);
            Strategy next =
                    Recovery.next(trial.strategy, trial.diagnosis, options).orElse(null);
            if (next == null || contented) {
                return lastResort(trial, best);
            }
            trial.release();
            if (trial.diagnosis == Diagnosis.INDEFINITE && consultBaseline()) {
                return factorize();
            }
            Log.debug("fall-back: %s, since %s", next, trial.diagnosis.reason);
            trial = attempt(next, trial.diagnosis == Diagnosis.UNSTABLE || trial.diagnosis == Diagnosis.MISSCALED);
        }
    }

    /** With no strategy left: another engine, or the best factor that there was, or a refusal. */
    private CheckedFactor lastResort(Trial last, Trial.@Nullable Score best) {
        if (last.diagnosis == Diagnosis.OVERGROWN) {
            Log.debug("fall-back: the supernodal engine, since %s", last.diagnosis.reason);
            revise(
                    history.analysis().dropsZeros,
                    settings.with(options.toBuilder().engine(Engine.SUPERNODAL)));
            return factorize();
        }
        if (last.diagnosis == Diagnosis.INDEFINITE) {
            throw new NotPositiveDefiniteException(
                    "the matrix is not positive definite: Cholesky has no pivot for unknown " + last.unknown,
                    last.unknown);
        }
        Trial kept = last;
        if (best != null && !best.strategy().equals(last.strategy)) {
            Log.debug("fall-back: %s again, since no repair gave a better factor", best.strategy());
            last.release();
            kept = attempt(best.strategy(), false);
        }
        if (best == null || !kept.hasFactor()) {
            throw Refusals.noPivot(Math.max(0, kept.unknown));
        }
        kept.factor().settle(last.unknown >= 0 && !best.stable());
        return accept(kept.factor());
    }

    /** Brings the values into the form of an analysis that suits them. */
    @SuppressWarnings("ReferenceEquality")
    private void take() {
        if (history.analysis().engine != EngineKind.SUPERNODAL) {
            consultBaseline();
        }
        AnalyzedMatrix analysis = history.analysis();
        first = analysis.problemOf(values);
        if (first == null) {
            Log.debug("fall-back: a new analysis, since the values fill entries that were left out as zeros");
            revise(false, settings);
        } else if (first.form().pivots()) {
            consultBaseline();
            if (values != analysis.matrix
                    && history.revisions() < History.MOST_REVISIONS
                    && analysis.misleads(first(), scaler(first()))) {
                Log.debug("fall-back: a new analysis, since the values do not suit the matching");
                revise(analysis.dropsZeros, settings);
            }
        }
    }

    private void revise(boolean ignoreZeros, Settings planning) {
        baseline = null;
        history = history.revised(values, ignoreZeros, planning);
        scaler = null;
        first = history.analysis().problemOf(values);
    }

    /** Returns whether that has shown the analyzed values to be indefinite. It may cost a factorization, so Cholesky in panels puts it off. */
    private boolean consultBaseline() {
        History before = history;
        history = baseline != null ? baseline.get() : before;
        baseline = null;
        History.Lesson lesson = history.last();
        return before.last() == null && lesson != null && lesson.indefinite();
    }

    /**
     * A factor by the last one's departures from the usual strategy, if it had any and all looks well. One by LDLᵀ in place of
     * Cholesky must show that Cholesky would have broken down again.
     */
    private @Nullable CheckedFactor byHabit(Strategy usual) {
        History.Lesson lesson = history.last();
        if (lesson == null) {
            return null;
        }
        Strategy habit = lesson.strategy().habit(options);
        boolean skipsCholesky = lesson.indefinite() && usual.method() == Method.CHOLESKY;
        if (habit.equals(usual)
                || (habit.method() != usual.method() && !skipsCholesky)
                || (habit.mild()
                        && !lesson.scaling().equilibrated(first().matrix()).isSame(lesson.scaling()))) {
            return null;
        }
        mild = lesson.scaling();
        Trial trial = attempt(habit, false);
        if (trial.diagnosis == Diagnosis.SOUND) {
            CheckedFactor factor = trial.factor();
            boolean doubtful = factor.stability.hasSuspiciousPivot() || factor.stability.hasGrown();
            if (!(doubtful && (habit.mild() || skipsCholesky))
                    && (!skipsCholesky || factor.numeric.product().negative() > 0)) {
                return accept(factor);
            }
        }
        Log.debug("fall-back: %s, since these values are not like the last", usual);
        trial.release();
        return null;
    }

    /** @param tests whether to test the factor even if nothing about it gives reason to */
    private Trial attempt(Strategy strategy, boolean tests) {
        Problem problem = Problem.of(first().matrix(), strategy.method(), strategy.precision(), strategy.lowRank());
        Scaling usual = scaler(problem).scaling();
        Scaling scaling = strategy.mild() ? Objects.requireNonNull(mild) : usual;
        History.Lesson lesson = history.last();
        lesson = lesson != null && strategy.equals(lesson.strategy().habit(options)) ? lesson : null;
        Outcome outcome = engine.apply(
                history.analysis().symbolic,
                new Attempt(
                        problem,
                        scaling,
                        strategy.pivoting(problem.type()),
                        strategy.limitsFill(),
                        lesson == null ? null : lesson.pivots()));
        if (outcome instanceof Outcome.Breakdown breakdown) {
            return new Trial(strategy, diagnose(breakdown, strategy, problem, scaling), breakdown.unknown());
        }
        if (!(outcome instanceof NumericFactor numeric)) {
            return new Trial(strategy, Diagnosis.OVERGROWN, -1);
        }
        CheckedFactor factor = new CheckedFactor(numeric, strategy, history.analysis(), settings);
        try {
            Diagnosis diagnosis = tests || factor.needsTest(lesson != null && scaling.isSame(lesson.scaling()))
                    ? factor.diagnosis()
                    : Diagnosis.SOUND;
            noteMildScaling(factor, diagnosis);
            return new Trial(factor, diagnosis);
        } catch (Throwable failure) {
            numeric.recycle();
            throw failure;
        }
    }

    /** A zero pivot is the matrix's own only if nothing has grown, and no wide scaling has cancelled it. */
    private Diagnosis diagnose(Outcome.Breakdown breakdown, Strategy strategy, Problem problem, Scaling scaling) {
        if (!problem.form().pivots()) {
            doubtsBreakdown = strategy.isApproximate();
            return Diagnosis.INDEFINITE;
        }
        if (strategy.isApproximate()) {
            return strategy.lowRank() > 0 ? Diagnosis.TOO_ROUGH : Diagnosis.TOO_FEW_DIGITS;
        }
        if (!strategy.mild() && scaling.isWide()) {
            mild = MildScaling.of(problem.matrix(), settings.loops());
            if (scaling.differsFrom(mild)) {
                return Diagnosis.MISSCALED;
            }
        }
        return Stability.isGrowth(breakdown.growth(), problem.type()) || strategy.fill() == Strategy.Fill.RELAXED
                ? Diagnosis.UNSTABLE
                : Diagnosis.SINGULAR;
    }

    private void noteMildScaling(CheckedFactor factor, Diagnosis diagnosis) {
        if (factor.strategy.mild()) {
            mild = factor.numeric.scaling();
        } else if (diagnosis == Diagnosis.MISSCALED) {
            mild = factor.stability.milder().orElseThrow();
        }
    }

    /** The last scaler of this method, or else the analysis's, for as long as it suits the values. */
    private Scaler scaler(Problem problem) {
        if (scaler == null || scaledFor != problem.method()) {
            History.Lesson lesson = history.last();
            Scaler known = lesson != null && lesson.strategy().method() == problem.method()
                    ? lesson.scaler()
                    : history.analysis().scalerFor(problem);
            try {
                scaler = suits(known, problem.matrix()) ? known : known.adapted(problem.matrix());
            } catch (PivotException noTransversal) {
                throw Refusals.noPivot(noTransversal.column());
            }
            scaledFor = problem.method();
        }
        return scaler;
    }

    /** A repair of the pivots or a tighter factor is dear, so the next values have to show that they need it too. */
    private CheckedFactor accept(CheckedFactor factor) {
        Strategy strategy = factor.strategy;
        history = history.with(
                strategy.isHabit(options)
                        ? new History.Lesson(
                                strategy,
                                strategy.method() != first().method(),
                                scaler(factor.problem),
                                factor.numeric.scaling(),
                                factor.numeric.pivots())
                        : null);
        return factor;
    }

    /**
     * Makes the factor again in its own memory, for the values that its matrix has by now. It allocates nothing.
     *
     * @return false if they call for another scaling, other pivots or a repair; the factor is then spent
     */
    boolean refill(CheckedFactor factor) {
        History.Lesson lesson = history.last();
        return lesson != null
                && !lesson.strategy().mild()
                && !factor.isSettled()
                && suits(lesson.scaler(), factor.problem.matrix())
                && factor.refill()
                && (!factor.needsTest(true) || factor.diagnosis() == Diagnosis.SOUND);
    }

    private boolean suits(Scaler known, SparseMatrix a) {
        if (check == null || !check.isFor(known, a)) {
            check = new ScalerCheck(known, a, settings.loops());
        }
        return check.passes();
    }

    private Problem first() {
        return Objects.requireNonNull(first);
    }
}
