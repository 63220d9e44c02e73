package dev.arak.models.learning;

import java.util.List;
import java.util.Optional;
import org.apache.commons.math3.optim.MaxEval;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.apache.commons.math3.optim.univariate.BrentOptimizer;
import org.apache.commons.math3.optim.univariate.SearchInterval;
import org.apache.commons.math3.optim.univariate.UnivariateObjectiveFunction;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.apache.commons.math3.stat.regression.SimpleRegression;

/** seconds = a·size^b + c, for sizes near those from {@code smallest} to {@code largest}. */
record PowerLaw(double a, double b, double c, double smallest, double largest) {
    private static final int POINTS_NEEDED = 10;

    /** Sizes must differ by this factor to tell a slope. */
    private static final double LEAST_SPREAD = 1.2;

    private static final double NEAR = 1.1;
    private static final int TRIMMINGS = 3;

    record Point(double size, double seconds) {}

    /** Fits with c = 0 unless {@code withConstant}. The points far from each fit are left out of the next. */
    static Optional<PowerLaw> fit(List<Point> points, boolean withConstant) {
        Optional<PowerLaw> law = fitAll(points, withConstant);
        for (int round = 0; round < TRIMMINGS && law.isPresent(); round++) {
            PowerLaw current = law.get();
            double typical = new Median()
                    .evaluate(points.stream().mapToDouble(current::miss).toArray());
            double limit = Math.max(Math.log(History.SPIKE), 2 * typical);
            law = fitAll(
                    points.stream()
                            .filter(point -> current.miss(point) <= limit)
                            .toList(),
                    withConstant);
        }
        return law;
    }

    private static Optional<PowerLaw> fitAll(List<Point> points, boolean withConstant) {
        double smallest = points.stream().mapToDouble(Point::size).min().orElse(0);
        double largest = points.stream().mapToDouble(Point::size).max().orElse(0);
        if (points.size() < POINTS_NEEDED || largest < smallest * LEAST_SPREAD) {
            return Optional.empty();
        }
        double quickest = points.stream().mapToDouble(Point::seconds).min().orElseThrow();
        // For a given c the rest is linear in logarithms, which leaves a search in one variable.
        double share = withConstant
                ? new BrentOptimizer(1e-8, 1e-8)
                        .optimize(
                                new UnivariateObjectiveFunction(
                                        tried -> fitAbove(points, tried * quickest, smallest, largest)
                                                .squaredMisses(points)),
                                new SearchInterval(0, 1 - 1e-9),
                                GoalType.MINIMIZE,
                                MaxEval.unlimited())
                        .getPoint()
                : 0;
        return Optional.of(fitAbove(points, share * quickest, smallest, largest));
    }

    private static PowerLaw fitAbove(List<Point> points, double c, double smallest, double largest) {
        SimpleRegression line = new SimpleRegression();
        points.forEach(point -> line.addData(Math.log(point.size()), Math.log(point.seconds() - c)));
        return new PowerLaw(Math.exp(line.getIntercept()), line.getSlope(), c, smallest, largest);
    }

    private double miss(Point point) {
        return Math.abs(Math.log(seconds(point.size()) / point.seconds()));
    }

    private double squaredMisses(List<Point> points) {
        return points.stream().mapToDouble(this::miss).map(miss -> miss * miss).sum();
    }

    boolean answers(double size) {
        return size >= smallest / NEAR && size <= largest * NEAR;
    }

    double seconds(double size) {
        return a * Math.pow(size, b) + c;
    }
}
