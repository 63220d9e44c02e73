package dev.arak.models.internal;

import dev.arak.models.KernelCost;
import dev.arak.models.LearningCost;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A prior, overruled by a history where that knows the shape, and else by a regression on it near the sizes seen. */
public final class LearnedCost implements LearningCost {
    public enum Kind {
        HISTORY,
        REGRESSION,
        NON_LINEAR_REGRESSION,
        PRIOR
    }

    private record Knowledge(Map<Shape, History.Entry> entries, Optional<PowerLaw> law) {}

    private final KernelCost prior;
    private final History history;
    private final Set<Kind> kinds;
    private @Nullable Knowledge knowledge;

    /** @param kinds those that may answer; of the two regressions, the non-linear one is preferred */
    public LearnedCost(KernelCost prior, History history, Set<Kind> kinds) {
        this.prior = prior;
        this.history = history;
        this.kinds = kinds;
    }

    @Override
    public synchronized void observe(int m, int n, int k, double seconds) {
        if (seconds > 0 && Double.isFinite(seconds)) {
            history.observe(new Shape(m, n, k), seconds);
            knowledge = null;
        }
    }

    @Override
    public double seconds(int m, int n, int k) {
        Knowledge known = knowledge();
        Shape shape = new Shape(m, n, k);
        double size = shape.under(prior);
        History.Entry entry = known.entries().get(shape);
        if (entry != null && answers(entry)) {
            return entry.mean();
        }
        return known.law()
                .filter(law -> law.answers(size))
                .map(law -> law.seconds(size))
                .orElse(size);
    }

    /** The kind that answers for a shape. */
    public Kind source(Shape shape) {
        Knowledge known = knowledge();
        History.Entry entry = known.entries().get(shape);
        if (entry != null && answers(entry)) {
            return Kind.HISTORY;
        }
        if (known.law().filter(law -> law.answers(shape.under(prior))).isEmpty()) {
            return Kind.PRIOR;
        }
        return kinds.contains(Kind.NON_LINEAR_REGRESSION) ? Kind.NON_LINEAR_REGRESSION : Kind.REGRESSION;
    }

    private boolean answers(History.Entry entry) {
        return kinds.contains(Kind.HISTORY) && entry.isTrusted();
    }

    private synchronized Knowledge knowledge() {
        if (knowledge == null) {
            Map<Shape, History.Entry> entries = history.entries();
            List<PowerLaw.Point> points = entries.entrySet().stream()
                    .map(entry -> new PowerLaw.Point(
                            entry.getKey().under(prior), entry.getValue().mean()))
                    .filter(point -> point.size() > 0 && Double.isFinite(point.size()))
                    .toList();
            boolean withConstant = kinds.contains(Kind.NON_LINEAR_REGRESSION);
            boolean regresses = withConstant || kinds.contains(Kind.REGRESSION);
            knowledge = new Knowledge(entries, regresses ? PowerLaw.fit(points, withConstant) : Optional.empty());
        }
        return knowledge;
    }
}
