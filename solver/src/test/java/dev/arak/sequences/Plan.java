package dev.arak.sequences;

import static dev.arak.sequences.Fault.require;

import dev.arak.Analysis;
import dev.arak.Factorization;
import dev.arak.Transpose;
import dev.arak.matrix.DenseMatrix;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/** An analysis in use, and the means to make it afresh, which shows whether its use has left a trace. */
final class Plan {
    final Analysis analysis;

    private final Supplier<Analysis> fresh;
    private final List<Object> description;

    Plan(Analysis analysis, Supplier<Analysis> fresh) {
        this.analysis = analysis;
        this.fresh = fresh;

        description = describe(analysis);
    }

    Plan withPivotThreshold(double threshold) {
        return new Plan(
                analysis.withPivotThreshold(threshold), () -> fresh.get().withPivotThreshold(threshold));
    }

    private static List<Object> describe(Analysis analysis) {
        return List.of(outline(analysis), analysis.prediction());
    }

    /** What a stored analysis keeps on any machine. */
    static List<Object> outline(Analysis analysis) {
        return List.of(
                analysis.method(),
                analysis.engine(),
                analysis.factorNonzeros(),
                Arrays.toString(analysis.permutation()));
    }

    void requireUnchanged() {
        List<Object> now = describe(analysis);
        require(now.equals(description), "the analysis has changed", now + ", and was " + description);
    }

    /** Holds a new factor, or its refusal, against that of an analysis with no history. */
    void requireNoHistory(Values values, Outcome<Factorization> used) {
        Outcome<Factorization> first = Outcome.of(() -> fresh.get().factorize(values.matrix));
        try (Factorization twin = first.answer()) {
            require(
                    first.isRefused() == used.isRefused(),
                    "history decides on a refusal",
                    first.isRefused() ? first.refusal() : used.refusal());
            if (twin != null) {
                requireSame(used.answer(), twin, "history changes the factor");
            }
        }
    }

    /** Requires the same method, the same repairs and the same bits. */
    static void requireSame(Factorization one, Factorization other, String otherwise) {
        require(
                one.method() == other.method() && one.repairs().equals(other.repairs()),
                otherwise,
                one.method() + " " + one.repairs() + " and " + other.method() + " " + other.repairs());
        DenseMatrix b =
                Solves.noise(one.analysis().order(), 1, false, new Dice(0)).rounded();
        require(
                Objects.equals(
                        Outcome.of(() -> one.solveUnchecked(b, Transpose.NONE)).answer(),
                        Outcome.of(() -> other.solveUnchecked(b, Transpose.NONE))
                                .answer()),
                otherwise,
                "other bits");
    }
}
