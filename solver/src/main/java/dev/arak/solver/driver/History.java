package dev.arak.solver.driver;

import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.analysis.AnalyzedMatrix;
import dev.arak.solver.engine.KnownPivots;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.scaling.Scaler;
import dev.arak.solver.scaling.Scaling;
import org.jspecify.annotations.Nullable;

/**
 * What earlier values have taught, and so where the factorization of the next ones starts.
 *
 * @param revisions how many analyses have been made since the caller's
 * @param last how the last factor was made, unless that is not worth repeating
 */
record History(
        AnalyzedMatrix analysis, int revisions, @Nullable Lesson last) {
    /** Values that keep changing their character must not cost an analysis each. */
    static final int MOST_REVISIONS = 2;

    /**
     * How a factor was made that passed.
     *
     * @param indefinite whether it is LDLᵀ because Cholesky broke down
     * @param scaler the usual one for its values
     * @param scaling the one that it used
     */
    record Lesson(
            Strategy strategy,
            boolean indefinite,
            Scaler scaler,
            Scaling scaling,
            @Nullable KnownPivots pivots) {}

    static History blank(AnalyzedMatrix analysis) {
        return new History(analysis, 0, null);
    }

    History with(@Nullable Lesson lesson) {
        return new History(analysis, revisions, lesson);
    }

    /** Starts over, on an analysis of these values. */
    History revised(SparseMatrix values, boolean ignoreZeros, Settings planning) {
        return new History(analysis.revised(values, ignoreZeros, planning), revisions + 1, null);
    }
}
