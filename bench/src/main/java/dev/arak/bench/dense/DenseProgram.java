package dev.arak.bench.dense;

import dev.arak.models.Device;
import dev.arak.models.DeviceCost;
import dev.arak.scheduler.Machine;
import dev.arak.scheduler.Policy;
import dev.arak.scheduler.Runner;
import dev.arak.scheduler.Schedule;
import dev.arak.scheduler.TaskGraph;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.ejml.data.DMatrixRMaj;

/** A task graph over square tiles, written as a sequence of operations. It shows the scheduler on other work. */
final class DenseProgram {
    /** A tile's contents after some task. A task that changes a tile in place must be the last to use the old ones. */
    record Tile(DMatrixRMaj values, int data, int producer) {}

    private final TaskGraph.Builder graph = new TaskGraph.Builder();
    private final List<Runnable> work = new ArrayList<>();

    Tile input(DMatrixRMaj values) {
        return new Tile(values, graph.data((double) Double.BYTES * values.getNumElements()), -1);
    }

    /** Adds a task that reads the inputs and writes the result, which may be one of them. */
    Tile task(DeviceCost cost, DMatrixRMaj result, Consumer<DMatrixRMaj> operation, Tile... inputs) {
        int n = result.numRows;
        int task = graph.add(
                cost.on(Device.CPU).seconds(n, n, n), cost.on(Device.GPU).seconds(n, n, n));
        work.add(() -> operation.accept(result));
        for (Tile input : inputs) {
            graph.reads(input.data());
            if (input.producer() >= 0) {
                graph.after(input.producer());
            }
        }
        Tile output = new Tile(result, input(result).data(), task);
        graph.writes(output.data());
        return output;
    }

    /** The finished program, and the way to its result once it has run. */
    Built build(Supplier<DMatrixRMaj> result) {
        return new Built(graph.build(), List.copyOf(work), result);
    }

    record Built(TaskGraph graph, List<Runnable> work, Supplier<DMatrixRMaj> result) {
        /** Runs once, with the scheduler seeing each cost times a random factor within 1 ± perturbation. */
        Schedule run(int threads, Policy policy, double perturbation) {
            return Runner.run(
                    graph.perturbed(perturbation, 1),
                    Machine.of(threads),
                    policy,
                    (task, worker) -> work.get(task).run());
        }
    }
}
