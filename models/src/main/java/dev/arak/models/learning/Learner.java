package dev.arak.models.learning;

import dev.arak.models.learning.History.Sizes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A prior, overruled by a history where that knows the shape, and else by a regression on it near the sizes seen. */
public abstract class Learner {
    /** The law that is fitted to the history, with the prior as the size of a call. */
    public enum Regression {
        NONE,
        POWER,
        POWER_AND_CONSTANT
    }

    private record Knowledge(Map<Sizes, History.Entry> entries, Optional<PowerLaw> law) {}

    private final History history;
    private final boolean historyAnswers;
    private final Regression regression;
    private @Nullable Knowledge knowledge;

    protected Learner(History history, boolean historyAnswers, Regression regression) {
        this.history = history;
        this.historyAnswers = historyAnswers;
        this.regression = regression;
    }

    protected abstract double prior(int m, int n, int k);

    public final synchronized void observe(int m, int n, int k, double seconds) {
        if (seconds > 0 && Double.isFinite(seconds)) {
            history.observe(new Sizes(m, n, k), seconds);
            knowledge = null;
        }
    }

    public final double seconds(int m, int n, int k) {
        Knowledge known = knowledge();
        double size = prior(m, n, k);
        History.Entry entry = known.entries().get(new Sizes(m, n, k));
        if (entry != null && answers(entry)) {
            return entry.mean();
        }
        return known.law()
                .filter(law -> law.answers(size))
                .map(law -> law.seconds(size))
                .orElse(size);
    }

    protected final boolean historyCovers(int m, int n, int k) {
        History.Entry entry = knowledge().entries().get(new Sizes(m, n, k));
        return entry != null && answers(entry);
    }

    protected final boolean regressionCovers(int m, int n, int k) {
        return knowledge().law().filter(law -> law.answers(prior(m, n, k))).isPresent();
    }

    private boolean answers(History.Entry entry) {
        return historyAnswers && entry.isTrusted();
    }

    private synchronized Knowledge knowledge() {
        if (knowledge == null) {
            Map<Sizes, History.Entry> entries = history.entries();
            List<PowerLaw.Point> points = entries.entrySet().stream()
                    .map(entry -> point(entry.getKey(), entry.getValue()))
                    .filter(point -> point.size() > 0 && Double.isFinite(point.size()))
                    .toList();
            knowledge = new Knowledge(
                    entries,
                    regression == Regression.NONE
                            ? Optional.empty()
                            : PowerLaw.fit(points, regression == Regression.POWER_AND_CONSTANT));
        }
        return knowledge;
    }

    private PowerLaw.Point point(Sizes sizes, History.Entry entry) {
        return new PowerLaw.Point(prior(sizes.m(), sizes.n(), sizes.k()), entry.mean());
    }
}
