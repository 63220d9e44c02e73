package dev.arak.solver.driver;

import dev.arak.solver.engine.Breakdown;
import dev.arak.solver.engine.Failure;
import dev.arak.solver.engine.Fallback;
import dev.arak.solver.engine.Fallback.Fault;
import dev.arak.solver.engine.Numeric;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Remedy;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.machine.Log;
import dev.arak.solver.scaling.MildScaling;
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

    /** What the factorizations on one analysis have found out about its scaling, so that a loop pays for that once. */
    static final class Experience {
        private volatile double @Nullable [] soundScales;
        private volatile @Nullable Scaling mild;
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

    private final Fallback fallback;
    private final Experience experience;
    private final Function<Problem, Numeric> attempt;
    private final Settings settings;

    Factoring(Fallback fallback, Experience experience, Function<Problem, Numeric> attempt, Settings settings) {
        this.fallback = fallback;
        this.experience = experience;
        this.attempt = attempt;
        this.settings = settings;
    }

    /** A factor that has been tested, if anything about it gives reason to. */
    Factored make(Problem problem) {
        Factored factored;
        try {
            factored = asBefore(problem).orElseGet(() -> new Factored(fallback.factorize(problem, attempt), settings));
        } catch (Breakdown breakdown) {
            return remedy(breakdown.problem(), faultOf(breakdown), null, breakdown);
        }
        boolean watched = !factored.approximate
                && factored.problem.pivoting(settings.numerics()).delays();
        double[] scales = factored.factor.scaling().rows();
        if (watched
                && (factored.soundness.hasGrown()
                        || (scales != experience.soundScales && factored.soundness.isScaledWidely()))
                && factored.hasFault()) {
            return successor(factored, "it is unstable").get();
        }
        experience.soundScales = watched ? scales : experience.soundScales;
        return factored;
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
            Factored factored = new Factored(attempt.apply(problem.with(Remedy.NONE.scaled(() -> mild))), settings);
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
        Fault fault = failed.soundness.fault();
        Result first = discard(failed);
        return () -> remedy(first.problem(), fault, first, null);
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
                Soundness.isGrowth(breakdown.growth, problem.type()),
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
            Problem failed, Fault firstFault, @Nullable Result first, @Nullable Breakdown firstBreakdown) {
        Result best = first;
        Breakdown breakdown = firstBreakdown;
        Fault fault = firstFault;
        for (Optional<Problem> next = fallback.remedied(failed, fault);
                next.isPresent();
                next = fallback.remedied(next.get(), fault)) {
            try {
                Factored candidate = new Factored(attempt.apply(next.get()), settings);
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
            } catch (Breakdown again) {
                breakdown = again;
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
            factored = new Factored(attempt.apply(best.problem()), settings);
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
        if (remedy.mildScaling() != null && remedy.threshold() == 0 && !remedy.delays()) {
            experience.mild = factored.factor.scaling();
        }
        return factored;
    }
}
