package dev.arak.cli.html;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.arak.TracedTask;
import dev.arak.cli.html.Plot.Point;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.DoubleStream;

/** Each task's measured time against what the model gave for it. */
final class PredictionFigure {
    static final int HEIGHT = 320;

    private static final int MOST_DOTS = 10_000;

    private PredictionFigure() {}

    /** Nothing if no task has two times that logarithmic axes can show. */
    static Optional<Figure> of(List<TracedTask> tasks) {
        List<TracedTask> timed = tasks.stream()
                .filter(task -> Double.isFinite(Math.log(ratio(task))))
                .toList();
        return timed.isEmpty() ? Optional.empty() : Optional.of(draw(timed));
    }

    private static Figure draw(List<TracedTask> tasks) {
        Axis predicted = axis("predicted", tasks);
        Plot plot =
                new Plot("measured against predicted times", Figure.NARROW, HEIGHT, predicted, axis("measured", tasks));
        double[] ratios =
                tasks.stream().mapToDouble(PredictionFigure::ratio).sorted().toArray();
        String caption = "A dot is a task. The median one took " + Numbers.percent(ratios[ratios.length / 2])
                + " of its prediction.";
        Figure figure = new Figure("prediction", "Predicted against measured", caption).add(plot.element());
        Map<String, List<Point>> byKernel = tasks.stream()
                .collect(groupingBy(TracedTask::kernel, TreeMap::new, mapping(PredictionFigure::point, toList())));
        byKernel.forEach((kernel, points) -> {
            plot.dots(points, MOST_DOTS / byKernel.size(), tasks.size() < 500 ? 5 : 3, Colour.ofKernel(kernel));
            figure.key(Colour.ofKernel(kernel), kernel);
        });
        Point end = new Point(predicted.to(), predicted.to());
        plot.guide(new Point(predicted.from(), predicted.from()), end, Colour.GREY);
        return figure;
    }

    /** Both axes cover both times, so that a true prediction lies on the diagonal. */
    private static Axis axis(String title, List<TracedTask> tasks) {
        DoubleStream times = tasks.stream()
                .map(PredictionFigure::point)
                .flatMapToDouble(point -> DoubleStream.of(point.x(), point.y()));
        return Axis.logarithmic(title, times, Numbers::seconds);
    }

    private static Point point(TracedTask task) {
        return new Point(task.predictedSeconds(), task.end() - task.start());
    }

    private static double ratio(TracedTask task) {
        return (task.end() - task.start()) / task.predictedSeconds();
    }
}
