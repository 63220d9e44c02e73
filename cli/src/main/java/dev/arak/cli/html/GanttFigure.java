package dev.arak.cli.html;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingDouble;
import static java.util.stream.Collectors.toList;

import dev.arak.TracedTask;
import dev.arak.cli.html.Lanes.Lane;
import dev.arak.cli.html.Plot.Box;
import dev.arak.models.Device;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Who ran which kernel when. Few tasks get a bar each; many are summed over slices of time. */
final class GanttFigure {
    private static final int MOST_BARS = 2500;

    /** Bounds the lanes times the slices times the kernels, each of which may become a box of 30 bytes. */
    private static final int MOST_BOXES = 30_000;

    private static final int MOST_SLICES = 440;

    /** The share of a lane's height that its bars take. */
    private static final double FILL = 0.84;

    private static final int LABEL_HEIGHT = 13;

    private final List<TracedTask> tasks;
    private final Lanes lanes;
    private final double makespan;
    private final Plot plot;

    private GanttFigure(List<TracedTask> tasks) {
        this.tasks = tasks;
        lanes = new Lanes(tasks);
        makespan = tasks.stream().mapToDouble(TracedTask::end).reduce(1e-9, Math::max);
        int rows = lanes.all().size();
        int rowHeight = Math.max(LABEL_HEIGHT / 2, Math.min(40, 320 / rows));
        int stride = rowHeight < LABEL_HEIGHT ? 4 : 1;
        List<String> names = lanes.all().stream()
                .map(lane -> isNamed(lane, stride) ? lane.name() : "")
                .toList();
        int height = Plot.TOP_MARGIN + rows * rowHeight + Plot.BOTTOM_MARGIN;
        plot = new Plot(
                "Gantt chart", Figure.WIDE, height, Axis.linear("time", makespan, Numbers::seconds), Axis.rows(names));
    }

    /** Thin lanes have room for few names, which are counted from the first device so that it has one. */
    private boolean isNamed(Lane lane, int stride) {
        long firstDevice =
                lanes.all().stream().filter(other -> other.kind() == Device.CPU).count();
        return lane.kind() == Device.CPU
                ? lane.row() % stride == 0 && lane.row() + stride / 2 <= firstDevice
                : (lane.row() - firstDevice) % stride == 0;
    }

    static Figure of(String heading, List<TracedTask> tasks) {
        return new GanttFigure(tasks).draw(heading);
    }

    private Figure draw(String heading) {
        Map<String, Double> secondsByKernel = tasks.stream()
                .collect(
                        groupingBy(TracedTask::kernel, TreeMap::new, summingDouble(task -> task.end() - task.start())));
        double work = secondsByKernel.values().stream().reduce(0.0, Double::sum);
        boolean oneByOne =
                tasks.size() <= MOST_BARS && lanes.workers() == lanes.all().size();
        if (oneByOne) {
            tasks.forEach(this::drawTask);
        } else {
            drawSlices(secondsByKernel.size());
        }
        String caption = Numbers.count(tasks.size(), "task", "tasks") + " on "
                + Numbers.count(lanes.workers(), "worker", "workers")
                + ", busy for " + Numbers.percent(work / lanes.workers() / makespan) + " of "
                + Numbers.seconds(makespan) + ". "
                + (oneByOne
                        ? "A bar is a task, in the colour of its dearest kernel; gaps are idle time."
                        : "Each slice of time is filled as far as its kernels kept the lane busy.");
        Figure figure = new Figure("schedule", heading, caption).wide().add(plot.element());
        secondsByKernel.forEach(
                (kernel, seconds) -> figure.key(Colour.ofKernel(kernel), kernel + " " + Numbers.seconds(seconds)));
        return figure;
    }

    private void drawTask(TracedTask task) {
        double seconds = task.end() - task.start();
        // A hairline parts a task from the next, unless that would swallow it.
        double end = task.end() - Math.min(seconds / 5, makespan / Figure.WIDE / 2);
        String tip = task.kernel() + " " + task.m() + "×" + task.n() + "×" + task.k() + ": " + Numbers.seconds(seconds)
                + ", predicted " + Numbers.seconds(task.predictedSeconds());
        plot.bar(box(lanes.of(task).row(), task.start(), end, 0, 1), Colour.ofKernel(task.kernel()), tip);
    }

    private void drawSlices(int kernels) {
        int rows = lanes.all().size();
        int slices = Math.min(MOST_SLICES, MOST_BOXES / rows / kernels);
        double slice = makespan / slices;
        double[][] stacked = new double[rows][slices];
        tasks.stream()
                .collect(groupingBy(TracedTask::kernel, TreeMap::new, toList()))
                .forEach((kernel, own) -> {
                    double[][] busy = busyShares(own, slices);
                    List<Box> boxes = new ArrayList<>();
                    for (int row = 0; row < rows; row++) {
                        for (int i = 0; i < slices; i++) {
                            if (busy[row][i] > 0) {
                                boxes.add(box(
                                        row,
                                        i * slice,
                                        (i + 1) * slice,
                                        stacked[row][i],
                                        stacked[row][i] + busy[row][i]));
                                stacked[row][i] += busy[row][i];
                            }
                        }
                    }
                    plot.bars(boxes, Colour.ofKernel(kernel));
                });
    }

    /** For each lane and slice, the share of its workers' time that these tasks took. */
    private double[][] busyShares(List<TracedTask> some, int slices) {
        double[][] busy = new double[lanes.all().size()][slices];
        for (TracedTask task : some) {
            Lane lane = lanes.of(task);
            double start = task.start() / makespan * slices;
            double end = task.end() / makespan * slices;
            for (int i = (int) start; i < end; i++) {
                busy[lane.row()][i] += (Math.min(end, i + 1) - Math.max(start, i)) / lane.workers();
            }
        }
        return busy;
    }

    /** The part of a lane between two times, and between two shares of its height. */
    private static Box box(int row, double start, double end, double low, double high) {
        double floor = row + (1 + FILL) / 2;
        return new Box(start, end, floor - FILL * high, floor - FILL * low);
    }
}
