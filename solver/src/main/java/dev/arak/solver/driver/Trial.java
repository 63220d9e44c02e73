package dev.arak.solver.driver;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One attempt at a factor, and what it has shown. */
final class Trial {
    /** A repair is undone if it makes the test solve's error this many times worse. */
    private static final double MUCH_WORSE = 100;

    final Strategy strategy;
    final Diagnosis diagnosis;

    /** The unknown that had no pivot, or -1. */
    final int unknown;

    private @Nullable CheckedFactor factor;

    /** How an exact factor did in its test. It outlives the factor. */
    record Score(Strategy strategy, boolean stable, double forwardError, double epsilon) {
        boolean isMuchBetterThan(Score other) {
            return stable != other.stable
                    ? stable
                    : forwardError * MUCH_WORSE < other.forwardError && other.forwardError > Math.sqrt(epsilon);
        }
    }

    Trial(CheckedFactor factor, Diagnosis diagnosis) {
        this(factor.strategy, diagnosis, -1);
        this.factor = factor;
    }

    Trial(Strategy strategy, Diagnosis diagnosis, int unknown) {
        this.strategy = strategy;
        this.diagnosis = diagnosis;
        this.unknown = unknown;
    }

    CheckedFactor factor() {
        return Objects.requireNonNull(factor);
    }

    boolean hasFactor() {
        return factor != null;
    }

    boolean isMuchWorseThan(@Nullable Score earlier) {
        return earlier != null && !factor().approximate && earlier.isMuchBetterThan(score());
    }

    /** The better of this and an earlier one, which wins only by a wide margin. */
    @Nullable
    Score bestWith(@Nullable Score earlier) {
        return factor == null || factor.approximate || isMuchWorseThan(earlier) ? earlier : score();
    }

    private Score score() {
        Stability stability = factor().stability;
        return new Score(
                strategy,
                stability.isStable(),
                stability.forwardError(),
                factor().problem.type().epsilon());
    }

    /** Hands the factor's memory to the next attempt. */
    void release() {
        if (factor != null) {
            factor.numeric.recycle();
            factor = null;
        }
    }
}
