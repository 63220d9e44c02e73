package dev.arak.cli.html;

import dev.arak.TracedTask;
import dev.arak.models.Device;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The rows of a Gantt chart: one for each worker that ran a task, or for several of a kind where there are too many. */
final class Lanes {
    private static final int MOST_OF_CORES = 64;
    private static final int MOST_OF_DEVICES = 8;

    record Lane(int row, Device kind, String name, int workers) {}

    private final List<Lane> lanes = new ArrayList<>();
    private final Map<Integer, Lane> byWorker = new HashMap<>();

    Lanes(List<TracedTask> tasks) {
        add(tasks, Device.CPU, MOST_OF_CORES);
        add(tasks, Device.GPU, MOST_OF_DEVICES);
    }

    private void add(List<TracedTask> tasks, Device kind, int most) {
        int[] workers = tasks.stream()
                .filter(task -> task.device() == kind)
                .mapToInt(TracedTask::worker)
                .distinct()
                .sorted()
                .toArray();
        int together = (workers.length + most - 1) / most;
        String noun = kind == Device.CPU ? "core" : "device";
        for (int first = 0; first < workers.length; first += together) {
            int last = Math.min(first + together, workers.length) - 1;
            // Devices are numbered after the cores, which would make the first one "device 64".
            int from = kind == Device.CPU ? workers[first] : first;
            int to = kind == Device.CPU ? workers[last] : last;
            Lane lane = new Lane(
                    lanes.size(),
                    kind,
                    from == to ? noun + " " + from : noun + "s " + from + "–" + to,
                    last - first + 1);
            lanes.add(lane);
            for (int i = first; i <= last; i++) {
                byWorker.put(workers[i], lane);
            }
        }
    }

    List<Lane> all() {
        return lanes;
    }

    Lane of(TracedTask task) {
        return Objects.requireNonNull(byWorker.get(task.worker()));
    }

    int workers() {
        return byWorker.size();
    }
}
