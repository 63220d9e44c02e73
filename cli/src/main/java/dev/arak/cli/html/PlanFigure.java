package dev.arak.cli.html;

import dev.arak.Calibration.Processor;
import dev.arak.ProcessorModel;
import dev.arak.cli.html.Plot.Box;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.stream.DoubleStream;

/** For each operation around the factorization, which implementation is fastest at which size. */
final class PlanFigure {
    private static final int ROW_HEIGHT = 22;

    /** The axis reaches at least so far, even if no plan changes its choice. */
    private static final double LEAST_END = 1e6;

    private PlanFigure() {}

    static Figure of(List<Processor> processors) {
        List<String> names = new ArrayList<>();
        List<NavigableMap<Long, Integer>> plans = new ArrayList<>();
        for (int index = 0; index < processors.size(); index++) {
            String owner = index == 0 ? "" : FitFigure.shortName(index) + ": ";
            processors.get(index).plans().forEach((operation, plan) -> {
                names.add(owner + operation);
                plans.add(plan);
            });
        }
        DoubleStream changes =
                plans.stream().flatMap(plan -> plan.keySet().stream()).mapToDouble(size -> 2.0 * size);
        Axis sizes = Axis.logarithmic(
                "elements or entries", DoubleStream.concat(changes, DoubleStream.of(1, LEAST_END)), Numbers::plain);
        int height = Plot.TOP_MARGIN + plans.size() * ROW_HEIGHT + Plot.BOTTOM_MARGIN;
        Plot plot = new Plot("execution plans", Figure.WIDE, height, sizes, Axis.rows(names));
        for (int row = 0; row < plans.size(); row++) {
            drawPlan(plot, row, plans.get(row));
        }
        String caption = "The fastest way to run each operation, by size."
                + (processors.size() > 1
                        ? " A device's rows count the transfers, for operands on the host or on the device."
                        : "");
        Figure figure = new Figure("plans", "Execution plans", caption)
                .wide()
                .add(plot.element())
                .key(colour(1), "one thread")
                .key(colour(2), "several threads");
        return processors.size() > 1 ? figure.key(colour(ProcessorModel.DEVICE), "the device") : figure;
    }

    private static void drawPlan(Plot plot, int row, NavigableMap<Long, Integer> ranges) {
        ranges.forEach((from, choice) -> {
            long to = Objects.requireNonNullElse(ranges.higherKey(from), Long.MAX_VALUE);
            // Leaves a gap before the next range, which may have the same colour.
            Box box = new Box(from.doubleValue(), 0.98 * to, row + 0.1, row + 0.9);
            String who = choice == ProcessorModel.DEVICE ? "device" : Numbers.count(choice, "thread", "threads");
            String label = from == 0 ? who : String.format(Locale.US, "%s from %,d", who, from);
            plot.bar(box, colour(choice), label);
            plot.labelInside(box, label);
        });
    }

    private static Colour colour(int choice) {
        return choice == ProcessorModel.DEVICE ? Colour.ORANGE : choice == 1 ? Colour.BLUE : Colour.VIOLET;
    }
}
