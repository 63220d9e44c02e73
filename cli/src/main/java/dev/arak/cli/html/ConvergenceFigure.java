package dev.arak.cli.html;

import dev.arak.cli.html.Plot.Point;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The backward error on its way to the tolerance. */
final class ConvergenceFigure {
    private ConvergenceFigure() {}

    static Figure of(double[] errors, double tolerance) {
        int corrections = errors.length - 1;
        // The margins keep errors off the frame, which is where one of zero lies.
        DoubleStream range = DoubleStream.concat(Arrays.stream(errors), DoubleStream.of(tolerance))
                .flatMap(error -> DoubleStream.of(error / 3, error * 3));
        Axis steps = Axis.counting("corrections", Math.max(1, corrections));
        Plot plot = new Plot(
                "backward error by step",
                Figure.NARROW,
                PredictionFigure.HEIGHT,
                steps,
                Axis.logarithmic("backward error", range, Numbers::powerOfTen));
        List<Point> points = IntStream.range(0, errors.length)
                .mapToObj(step -> new Point(step, Double.isNaN(errors[step]) ? Double.POSITIVE_INFINITY : errors[step]))
                .toList();
        plot.guide(new Point(0, tolerance), new Point(steps.to(), tolerance), Colour.RED);
        plot.curve(points, Colour.BLUE);
        plot.dots(points, points.size(), 8, Colour.BLUE);
        String caption = corrections == 0
                ? "The first solve was not corrected."
                : "After the first solve, and after each correction.";
        return new Figure("convergence", "Refinement", caption)
                .add(plot.element().addClass("steps"))
                .key(Colour.BLUE, "worst column, ends at " + brief(errors[corrections]))
                .key(Colour.RED, "tolerance " + brief(tolerance));
    }

    private static String brief(double error) {
        return error == 0 ? "0" : String.format(Locale.ROOT, "%.1e", error);
    }
}
