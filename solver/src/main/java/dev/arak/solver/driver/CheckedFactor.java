package dev.arak.solver.driver;

import dev.arak.Determinant;
import dev.arak.InaccurateSolutionException;
import dev.arak.Inertia;
import dev.arak.SingularMatrixException;
import dev.arak.Statistics;
import dev.arak.kernels.PivotCounts;
import dev.arak.kernels.PivotProduct;
import dev.arak.solver.analysis.AnalyzedMatrix;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.engine.Usage;
import dev.arak.solver.refine.LinearSystem;
import dev.arak.solver.scaling.Scaling;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One finished factor with its matrix, and what can be said about the two. Whatever throws an {@link InaccurateSolutionException}
 * may succeed with a better factor. Thread-safe until it is refilled or recycled.
 */
public final class CheckedFactor {
    public final NumericFactor numeric;
    public final Problem problem;
    public final Strategy strategy;

    /** The analysis that it follows, which need not be the caller's. */
    public final AnalyzedMatrix analysis;

    public final Settings settings;
    public final Solver solver;
    final PivotCounts counts = new PivotCounts();

    /** Whether the factor has lost more than the rounding of the precision that was asked for. */
    final boolean approximate;

    final LinearSystem system;
    final LinearSystem transposed;
    Stability stability;
    private Conditioning conditioning;

    /** Set once every repair has been tried, and this is the best that they gave. */
    private volatile boolean isSettled;

    private volatile @Nullable Object derived;

    CheckedFactor(NumericFactor numeric, Strategy strategy, AnalyzedMatrix analysis, Settings settings) {
        this.numeric = numeric;
        this.strategy = strategy;
        this.analysis = analysis;
        this.settings = settings;
        problem = numeric.problem();
        numeric.count(counts);
        approximate = problem.mixed() || numeric.isCompressed();
        system = new LinearSystem(problem.matrix(), numeric, false, settings.loops());
        transposed = system.transpose();
        stability = new Stability(numeric, strategy, counts, system);
        conditioning = new Conditioning(problem, stability, system, transposed);
        solver = new Solver(this);
    }

    /** As {@link NumericFactor#refill()}, and forgets what was known of the old values. */
    boolean refill() {
        if (!numeric.refill()) {
            return false;
        }
        numeric.count(counts);
        derived = null;
        system.forgetNorms();
        transposed.forgetNorms();
        if (!stability.isUntouched() || !conditioning.isUntouched()) {
            stability = stability.renewed();
            conditioning = new Conditioning(problem, stability, system, transposed);
        }
        return true;
    }

    /** What is derived from the factor once, and kept until it changes. */
    public synchronized <T> T derived(Class<T> kind, Function<NumericFactor, T> derivation) {
        if (!kind.isInstance(derived)) {
            derived = derivation.apply(numeric);
        }
        return kind.cast(Objects.requireNonNull(derived));
    }

    /** Whether this factor is meant to be that of the matrix itself. */
    public boolean isExact() {
        return counts.perturbed() == 0 && !approximate;
    }

    /** A triangle is its own factor: nothing was eliminated, so nothing has been rounded and no pivot can have cancelled. */
    private boolean isTriangle() {
        return isExact()
                && analysis.symbolic.outline().flops() == problem.matrix().rows();
    }

    /** Whether anything about a new factor gives reason to test it. */
    boolean needsTest(boolean scalingHasPassed) {
        return !strategy.perturbs()
                && !settings.options().regularizes()
                && (stability.hasGrown()
                        || strategy.fill() == Strategy.Fill.RELAXED
                        || (!scalingHasPassed && stability.isScaledWidely()));
    }

    /** What a test finds that a repair might mend. */
    Diagnosis diagnosis() {
        if (approximate || isSettled || isTriangle()) {
            return Diagnosis.SOUND;
        }
        return stability.isMisscaled()
                ? Diagnosis.MISSCALED
                : !stability.isStable() || conditioning.blamesFactor() ? Diagnosis.UNSTABLE : Diagnosis.SOUND;
    }

    /** The same for a factor that has failed in use. One that was meant to be rough needs no test to be blamed. */
    Diagnosis blame() {
        if (approximate) {
            return numeric.isCompressed() ? Diagnosis.TOO_ROUGH : Diagnosis.TOO_FEW_DIGITS;
        }
        return strategy.fill() == Strategy.Fill.RELAXED && !isSettled ? Diagnosis.UNSTABLE : diagnosis();
    }

    /** No better factor is to be had. */
    void settle(boolean singular) {
        isSettled = true;
        if (singular) {
            conditioning.markSingular();
        }
    }

    boolean isSettled() {
        return isSettled;
    }

    /**
     * Whether this factor is that of the matrix, but for rounding.
     *
     * @throws InaccurateSolutionException if it is meant to be, is not, and might be repaired
     */
    public boolean isFaithful() {
        if (isExact() && diagnosis() != Diagnosis.SOUND) {
            throw new InaccurateSolutionException("the factor is unstable", stability.forwardError());
        }
        return isExact() && (isTriangle() || stability.isStable());
    }

    /** Has the factor repaired, perturbed pivots included, until it is faithful. */
    public void requireFaithful() {
        if (!isFaithful()) {
            throw new InaccurateSolutionException("no stable factor was found", stability.forwardError());
        }
    }

    public double conditionEstimate() {
        double estimate = conditioning.estimate(isFaithful());
        if (conditioning.blamesFactor() && diagnosis() != Diagnosis.SOUND) {
            throw new InaccurateSolutionException(
                    "the factor is too rough to tell the condition", stability.backwardError());
        }
        return estimate;
    }

    public boolean isIllConditioned() {
        return conditioning.isHopeless(conditionEstimate());
    }

    /** Whether the matrix is singular to working precision, however it is scaled. */
    boolean isSingular() {
        return !isTriangle() && isIllConditioned() && !conditioning.isSoundComponentwise();
    }

    /** Whether the pivots alone are reason to ask that. */
    boolean looksSingular() {
        return isSettled || stability.hasSuspiciousPivot();
    }

    /** Refuses a singular matrix, unless the options allow it. For most matrices it takes one solve. */
    public void requireNonsingular() {
        if (settings.refusesSingular()
                && !isTriangle()
                && (looksSingular() || !isFaithful() || !conditioning.isClearlySound())
                && isSingular()) {
            throw singular();
        }
    }

    SingularMatrixException singular() {
        return new SingularMatrixException(
                String.format(
                        Locale.ROOT,
                        "the matrix is singular to working precision: its condition number is about %.1e, and unknown"
                                + " %d has the smallest pivot; the option allowIllConditioned accepts such a matrix, as the last steps of an"
                                + " interior-point method need, and the option regularization does so for a quasi-definite one",
                        conditionEstimate(),
                        counts.smallestColumn()),
                counts.smallestColumn());
    }

    public Optional<Determinant> determinant() {
        if (!isFaithful()) {
            return Optional.empty();
        }
        requireNonsingular();
        PivotProduct product = numeric.product();
        Scaling scaling = numeric.scaling();
        long exponent = 0;
        for (int i = 0; i < scaling.rows().length; i++) {
            exponent += Math.getExponent(scaling.rows()[i]) + Math.getExponent(scaling.columns()[i]);
        }
        double logAbs = product.logAbs() - (double) exponent * Math.log(2);
        double re = product.phase().re();
        double abs = product.phase().abs();
        return Optional.of(
                problem.isHermitian() || !problem.type().complex()
                        ? new Determinant(logAbs, Math.signum(re), 0)
                        : new Determinant(logAbs, re / abs, product.phase().im() / abs));
    }

    public Optional<Inertia> inertia() {
        if (!problem.isHermitian() || !(settings.options().regularizes() || isFaithful())) {
            return Optional.empty();
        }
        requireNonsingular();
        int negative = numeric.product().negative();
        return Optional.of(new Inertia(problem.matrix().rows() - negative, negative));
    }

    public Statistics statistics() {
        Usage usage = numeric.usage();
        return new Statistics(
                counts.twoByTwo(),
                counts.delayed(),
                problem.operations(analysis.symbolic.outline().flops()),
                (double) usage.savedOperations(),
                analysis.symbolic.fullRankBytes(problem),
                usage.disk().read(),
                usage.bytesSent(),
                usage.bytesByRank());
    }
}
