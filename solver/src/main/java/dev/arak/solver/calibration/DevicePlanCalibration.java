package dev.arak.solver.calibration;

import dev.arak.kernels.opencl.ClProgram;
import dev.arak.kernels.opencl.DeviceVectors;
import dev.arak.matrix.SparseMatrix;
import dev.arak.models.internal.ExecutionPlan;
import dev.arak.models.internal.Notes;
import dev.arak.models.internal.PlanTuner;
import dev.arak.scheduler.Machine;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.machine.Operation;
import dev.arak.solver.machine.Stopwatch;
import dev.arak.solver.symbolic.Patterns;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds from which size a device beats the cores at each vector operation, with the operands on the host and with them
 * on the device. As in SkePU, one timing serves both placements, and the bus's model adds the transfers.
 */
final class DevicePlanCalibration {
    private static final int TIMINGS = 5;

    private final ClProgram program;
    private final Machine.Bus bus;
    private final Loops hostLoops;
    private final int largest;

    DevicePlanCalibration(ClProgram program, Machine.Bus bus, Loops hostLoops, double seconds) {
        this.program = program;
        this.bus = bus;
        this.hostLoops = hostLoops;
        largest = (int) Math.min(2e6, 1e5 * seconds);
    }

    void tune(Notes notes) {
        try (DeviceVectors vectors = new DeviceVectors(program, 3 * largest)) {
            double[] ones = new double[3 * largest];
            Arrays.fill(ones, 1);
            List.of(DeviceVectors.X, DeviceVectors.Y, DeviceVectors.VALUES)
                    .forEach(vector -> vectors.upload(vector, ones));
            for (Operation operation : List.of(
                    Operation.UPDATE, Operation.NORM, Operation.DOT, Operation.PERMUTATION, Operation.PRODUCT)) {
                Map<Long, double[]> timings = new HashMap<>();
                for (boolean onHost : new boolean[] {true, false}) {
                    ExecutionPlan plan = PlanTuner.tune(1, largest, size -> {
                        double[] seconds = timings.computeIfAbsent(size, unused -> new double[] {
                            Stopwatch.leastSeconds(TIMINGS, PlanCalibration.prepare(operation, size, hostLoops)),
                            Stopwatch.leastSeconds(TIMINGS, onDevice(vectors, operation, (int) size))
                        });
                        double moving = bus.seconds((double) bytesPerElement(operation) * size);
                        return Map.of(
                                hostLoops.threads(operation, size),
                                seconds[0] + (onHost ? 0 : moving),
                                ExecutionPlan.DEVICE,
                                seconds[1] + (onHost ? moving : 0));
                    });
                    notes.put(operation.label() + (onHost ? "/on-host" : "/on-device"), plan);
                }
            }
        }
    }

    /** What crosses the bus if an operation runs where its operands are not: they go there, and the result back. */
    private static int bytesPerElement(Operation operation) {
        return switch (operation) {
            case NORM -> Double.BYTES;
            case DOT -> 2 * Double.BYTES;
            case UPDATE -> 3 * Double.BYTES;
            default -> 2 * Double.BYTES + Integer.BYTES;
        };
    }

    private static Runnable onDevice(DeviceVectors vectors, Operation operation, int size) {
        return switch (operation) {
            case UPDATE -> () -> vectors.update(size);
            case NORM -> () -> vectors.norm(size);
            case DOT -> () -> vectors.dot(size);
            case PERMUTATION -> vectors.permutation(PlanCalibration.order(size));
            default -> {
                SparseMatrix a = PlanCalibration.matrix(size).expanded();
                yield vectors.product(Patterns.columnStarts(a), Patterns.rowIndices(a));
            }
        };
    }
}
