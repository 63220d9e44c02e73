package dev.arak.solver.driver;

import dev.arak.kernels.Form;
import dev.arak.solver.engine.Attempt;
import dev.arak.solver.engine.Breakdown;
import dev.arak.solver.engine.Failure;
import dev.arak.solver.engine.Fallback;
import dev.arak.solver.engine.Fallback.Fault;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Numerics;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Remedy;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.machine.Log;
import dev.arak.solver.scaling.MildScaling;
import dev.arak.solver.scaling.Scaler;
import dev.arak.solver.scaling.Scaling;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes factors of one matrix until one can be trusted, in the order that {@link Fallback} gives. One exists at a time. */
final class Factoring {
    /** A remedy for the scaling is undone if it makes the test solve's error this many times worse. */
    private static final double MUCH_WORSE = 100;

    /** A stable factor whose test solve is this good is not given up for a crowded one. */
    private static final double TOLERABLE_ERROR = 1e-3;

    /** What the factorizations on one analysis have found out about its scaling and its delays, so that a loop pays for that once. */
    static final class Experience {
        private volatile double @Nullable [] soundScales;
        private volatile @Nullable Scaling mild;
        private volatile Remedy.Crowding crowding = Remedy.Crowding.WATCHED;
    }

    /** An attempt that gave a factor. */
    private record Result(Problem problem, boolean stable, double forwardError) {
        Result(Factored factored) {
            this(factored.problem, !factored.soundness.fault().unstable(), factored.soundness.forwardError());
        }

        boolean isMuchBetterThan(Result other) {
            return stable != other.stable
                    ? stable
                    : forwardError * MUCH_WORSE < other.forwardError
                            && other.forwardError > Math.sqrt(problem.type().epsilon());
        }
    }

    final Plan plan;
    private final Problem first;
    private final Fallback fallback;
    private final Experience experience;
    private final Function<Attempt, NumericFactor> engine;
    private final Settings settings;

    /** The usual scaling of the form that it was last needed for. */
    private @Nullable Scaler scaler;

    private @Nullable Form scaledForm;

    Factoring(Plan plan, Problem first, Fallback fallback, Function<Attempt, NumericFactor> engine, Settings settings) {
        this.plan = plan;
        this.first = first;
        this.fallback = fallback;
        experience = plan.experience;
        this.engine = engine;
        this.settings = settings;
    }

    /** Whether the values show the plan to be useless. Singular ones show nothing. */
    boolean isMisled() {
        try {
            return plan.isMisled(first, scaler(first), settings.numerics());
        } catch (Breakdown singular) {
            return false;
        }
    }

    private Scaler scaler(Problem problem) {
        if (scaler == null || scaledForm != problem.form()) {
            scaler = plan.scalers.of(problem);
            scaledForm = problem.form();
        }
        return scaler;
    }

    /** One factor. If pivoting crowds it, then one at a relaxed threshold, which is all that later ones try. */
    private NumericFactor attempt(Problem asked) {
        Remedy remedy = asked.remedy();
        boolean usual = remedy.crowding() == Remedy.Crowding.WATCHED
                && remedy.mildScaling() == null
                && asked.form().pivots()
                && settings.numerics().pivotThreshold() == Numerics.DEFAULT_THRESHOLD;
        Problem problem = usual && experience.crowding != remedy.crowding()
                ? asked.with(remedy.with(experience.crowding))
                : asked;
        Supplier<Scaling> mild = remedy.mildScaling();
        Attempt attempt =
                new Attempt(problem, mild != null ? mild.get() : scaler(problem).scaling(), settings.numerics());
        try {
            return engine.apply(attempt);
        } catch (Attempt.Crowded crowded) {
            if (!attempt.mayRelax()) {
                throw crowded;
            }
            Log.debug("fall-back: a relaxed threshold, since %s", crowded.getMessage());
            experience.crowding = usual ? Remedy.Crowding.RELAXED : experience.crowding;
            return attempt(problem.with(remedy.with(Remedy.Crowding.RELAXED)));
        }
    }

    Factored make() {
        return make(first);
    }

    /** A factor that has been tested, if anything about it gives reason to. */
    private Factored make(Problem problem) {
        Factored factored;
        try {
            factored = asBefore(problem)
                    .orElseGet(() -> new Factored(fallback.factorize(problem, this::attempt), settings));
        } catch (Breakdown breakdown) {
            return remedy(breakdown.problem(), faultOf(breakdown), null, breakdown);
        }
        double[] scales = factored.factor.scaling().rows();
        if (isWatched(factored)
                && (looksUnstable(factored)
                        || (scales != experience.soundScales && factored.soundness.isScaledWidely()))
                && factored.hasFault()) {
            return successor(factored, "it is unstable").get();
        }
        experience.soundScales = isWatched(factored) ? scales : experience.soundScales;
        return factored;
    }

    /** Whether a factor is meant to be that of the matrix itself. */
    private boolean isWatched(Factored factored) {
        Numerics numerics = settings.numerics();
        return !factored.approximate
                && (!numerics.staticPivoting() || factored.problem.remedy().delays())
                && numerics.regularization() == null;
    }

    private static boolean looksUnstable(Factored factored) {
        return factored.soundness.hasGrown() || factored.isRelaxed();
    }

    /**
     * Makes a factor again in its own memory, for the values that its matrix has by now.
     *
     * @return false if they call for another scaling, other pivots or a repair; the factor is then spent
     */
    boolean refill(Factored factored) {
        Problem problem = factored.problem;
        return scaler != null
                && scaledForm == problem.form()
                && !problem.remedy().isRepair()
                && problem.approximation().attempt() == 0
                && !factored.isLastResort
                && scaler.suits(problem.matrix())
                && factored.refill()
                && !(isWatched(factored) && looksUnstable(factored) && factored.hasFault());
    }

    /** The factor under the mild scaling that the last one needed, if that still fits the values and all looks well. */
    private Optional<Factored> asBefore(Problem problem) {
        Scaling mild = experience.mild;
        if (mild == null
                || !problem.form().pivots()
                || (!problem.isGeneral() && mild.rows() != mild.columns())
                || !mild.equilibrated(problem.matrix()).equals(mild)) {
            return Optional.empty();
        }
        try {
            Factored factored = new Factored(attempt(problem.with(Remedy.NONE.scaled(() -> mild))), settings);
            if (!factored.soundness.hasGrown() && !factored.soundness.hasSuspiciousPivot()) {
                return Optional.of(factored);
            }
            factored.factor.recycle();
        } catch (Breakdown breakdown) {
            Log.debug("fall-back: the usual scaling, since under the last matrix's %s", breakdown.getMessage());
        }
        experience.mild = null;
        return Optional.empty();
    }

    /** Takes the memory of a factor that has failed, and returns what makes its successor. */
    Supplier<Factored> successor(Factored failed, String cause) {
        if (failed.approximate) {
            Problem tighter = Fallback.tighter(failed.problem, failed.factor.isCompressed(), cause);
            return () -> make(tighter);
        }
        Fault fault = failed.isRelaxed() ? new Fault(true, null) : failed.soundness.fault();
        Result result = discard(failed);
        return () -> remedy(result.problem(), fault, result, null);
    }

    private static Result discard(Factored factored) {
        Result result = new Result(factored);
        factored.factor.recycle();
        return result;
    }

    /** A zero pivot is the matrix's own only if nothing has grown, and no wide scaling has cancelled it. */
    private static Fault faultOf(Breakdown breakdown) {
        Problem problem = breakdown.problem();
        return new Fault(
                Soundness.isGrowth(breakdown.growth, problem.type())
                        || problem.remedy().crowding() == Remedy.Crowding.RELAXED,
                problem.remedy().mildScaling() == null
                        ? breakdown
                                .scaling()
                                .filter(Scaling::isWide)
                                .flatMap(used -> Optional.of(MildScaling.of(problem.matrix()))
                                        .filter(used::differsFrom))
                                .orElse(null)
                        : null);
    }

    /** Goes through the remedies. If none gives a sound factor, the best one is made again. */
    private Factored remedy(
            Problem failed, Fault firstFault, @Nullable Result firstResult, @Nullable Breakdown firstBreakdown) {
        Result best = firstResult;
        Breakdown breakdown = firstBreakdown;
        Fault fault = firstFault;
        Problem tried = failed;
        for (Optional<Problem> next = fallback.remedied(failed, fault);
                next.isPresent();
                next = fallback.remedied(tried, fault)) {
            try {
                Factored candidate = new Factored(attempt(next.get()), settings);
                tried = candidate.problem;
                Result result = new Result(candidate);
                breakdown = null;
                fault = candidate.soundness.fault();
                if (best == null || !best.isMuchBetterThan(result)) {
                    best = result;
                    if (!candidate.hasFault()) {
                        return remembered(candidate);
                    }
                }
                candidate.factor.recycle();
                if (candidate.isRelaxed() && best.stable() && best.forwardError() <= TOLERABLE_ERROR) {
                    break;
                }
            } catch (Breakdown again) {
                breakdown = again;
                tried = again.problem();
                fault = faultOf(again);
            }
        }
        if (best == null) {
            int unknown = Objects.requireNonNull(breakdown).unknown;
            throw Failure.singular("the matrix is singular: unknown " + unknown + " has no pivot", unknown);
        }
        Log.debug("fall-back: %s again, since no remedy gave a better factor", best.problem());
        return lastResort(best, breakdown != null);
    }

    private Factored lastResort(Result best, boolean brokeDown) {
        Factored factored;
        try {
            factored = new Factored(attempt(best.problem()), settings);
        } catch (Breakdown onADevice) {
            throw Failure.singular("the matrix is singular: " + onADevice.getMessage(), onADevice.unknown);
        }
        factored.isLastResort = true;
        if (best.stable() && best.problem().remedy().equals(Remedy.NONE)) {
            experience.soundScales = factored.factor.scaling().rows();
        }
        if (brokeDown && !best.stable()) {
            factored.soundness.markSingular();
        }
        return factored;
    }

    private Factored remembered(Factored factored) {
        Remedy remedy = factored.problem.remedy();
        if (remedy.crowding() == Remedy.Crowding.ENDURED && experience.crowding == Remedy.Crowding.RELAXED) {
            experience.crowding = Remedy.Crowding.ENDURED;
        }
        if (remedy.mildScaling() != null && remedy.threshold() == 0 && !remedy.delays()) {
            experience.mild = factored.factor.scaling();
        }
        return factored;
    }
}
