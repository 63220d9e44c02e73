package dev.arak.solver.engine;

import dev.arak.models.Device;
import dev.arak.models.internal.Shape;
import java.util.ArrayList;
import java.util.List;

/** One task as it ran, or as it would; the public {@code TracedTask} explains each figure. */
public record Task(
        String kernel,
        Shape shape,
        double operations,
        double deviceOperations,
        Device device,
        int worker,
        double start,
        double end,
        double predictedSeconds) {
    /** One trace for several, each of which begins when the one before has ended. */
    public static List<Task> inTurn(List<List<Task>> traces) {
        List<Task> all = new ArrayList<>();
        double end = 0;
        for (List<Task> trace : traces) {
            double origin = end;
            for (Task task : trace) {
                all.add(new Task(
                        task.kernel,
                        task.shape,
                        task.operations,
                        task.deviceOperations,
                        task.device,
                        task.worker,
                        origin + task.start,
                        origin + task.end,
                        task.predictedSeconds));
                end = Math.max(end, origin + task.end);
            }
        }
        return all;
    }
}
