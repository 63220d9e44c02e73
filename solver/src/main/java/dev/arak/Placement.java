package dev.arak;

import dev.arak.kernels.Factor;
import dev.arak.kernels.opencl.ClDevice;
import dev.arak.kernels.opencl.Offloader;
import dev.arak.models.Device;
import dev.arak.scheduler.Machine;
import dev.arak.scheduler.Policy;
import dev.arak.solver.machine.Accelerator;
import dev.arak.solver.machine.DeviceModel;
import dev.arak.solver.machine.ModelStore;
import dev.arak.solver.plan.DeviceWorker;
import dev.arak.solver.plan.FactorPlan;
import dev.arak.solver.plan.Platform;
import dev.arak.solver.plan.Run;
import dev.arak.solver.symbolic.Structure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * The plan of a factorization on this machine: on its cores, and on the devices that were chosen or that pay.
 *
 * @param seconds what the plan takes in a simulation
 */
record Placement(FactorPlan plan, List<Accelerator> accelerators, double seconds) {
    /** Loading OpenCL and building the kernels takes about this long. */
    private static final double DEVICE_START_SECONDS = 2;

    /** Devices are used unasked only if they are predicted to leave at most this share of the time. */
    private static final double WORTHWHILE = 0.9;

    private Placement(FactorPlan plan, List<Accelerator> accelerators) {
        this(plan, accelerators, plan.simulate().makespan());
    }

    static DeviceModel cpuModel(Options options) {
        return loading(() -> DeviceModel.load(Device.CPU, options.cpuModel, ModelStore.ofCpu(options.cacheDirectory)));
    }

    static Placement of(Structure structure, Problem problem, DeviceModel cpu, Options options) {
        if (options.deviceMode == Devices.Mode.CHOSEN || options.offloadAll) {
            return withDevices(structure, problem, cpu, options)
                    .orElseGet(() -> onCores(structure, problem, cpu, options));
        }
        Placement alone = onCores(structure, problem, cpu, options);
        if (alone.plan.graph().totalSeconds() / alone.plan.machine().cores() < DEVICE_START_SECONDS) {
            return alone;
        }
        return withDevices(structure, problem, cpu, options)
                .filter(shared -> shared.seconds < WORTHWHILE * alone.seconds)
                .orElse(alone);
    }

    private static Placement onCores(Structure structure, Problem problem, DeviceModel cpu, Options options) {
        Platform cores = Platform.ofCores(options.threads, cpu, options.scheduler.policy());
        return new Placement(FactorPlan.of(structure, problem.type(), problem.form(), cores), List.of());
    }

    private static Optional<Placement> withDevices(
            Structure structure, Problem problem, DeviceModel cpu, Options options) {
        List<Accelerator> accelerators = Devices.allowed(options, problem).stream()
                .map(device -> accelerator(device, options))
                .toList();
        if (accelerators.isEmpty()) {
            return Optional.empty();
        }
        List<Machine.Bus> buses =
                accelerators.stream().map(device -> device.model().bus()).toList();
        Platform platform =
                platform(options.threads, cpu, buses, accelerators.get(0).model(), options);
        return Optional.of(
                new Placement(FactorPlan.of(structure, problem.type(), problem.form(), platform), accelerators));
    }

    private static Accelerator accelerator(ClDevice device, Options options) {
        return loading(() -> Accelerator.load(device, options.gpuModel, options.cacheDirectory));
    }

    private static Platform platform(
            int threads, DeviceModel cpu, List<Machine.Bus> buses, DeviceModel gpu, Options options) {
        return options.offloadAll
                ? new Platform(threads, cpu, buses, gpu.completedBy(cpu), Policy.OFFLOAD_ALL)
                : new Platform(threads, cpu, buses, gpu, options.scheduler.policy());
    }

    /** The plan for a machine with so many cores and GPUs of the kind in use, or else of the options' GPU model. */
    FactorPlan imagine(int threads, int gpus, Options options) {
        DeviceModel gpu = gpus == 0 || !accelerators.isEmpty()
                ? plan.platform().gpu()
                : loading(() -> DeviceModel.load(Device.GPU, options.gpuModel, null));
        Platform platform =
                platform(threads, plan.platform().cpu(), Collections.nCopies(gpus, gpu.bus()), gpu, options);
        return FactorPlan.of(plan.structure(), plan.type(), plan.form(), platform);
    }

    /** Fills a factor that has begun. Nothing is left on a device afterwards. */
    Run run(Factor factor, Options options) {
        List<DeviceWorker> workers = new ArrayList<>();
        try {
            for (Accelerator accelerator : accelerators) {
                workers.add(new DeviceWorker(
                        accelerator.device().name,
                        plan,
                        factor.worker(plan.machine().cores() + workers.size()),
                        () -> new Offloader(
                                accelerator.program(plan.type()),
                                factor,
                                plan.structure().updates(),
                                options.deviceMemory,
                                options.beforeDeviceCall)));
            }
            return plan.run(
                    factor,
                    workers,
                    options.executor,
                    options.beforeTask,
                    new Progress(plan.graph(), options.progress)::finished);
        } finally {
            workers.forEach(DeviceWorker::close);
        }
    }

    private interface Loader<T> {
        T load() throws IOException;
    }

    private static <T> T loading(Loader<T> loader) {
        try {
            return loader.load();
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable.getMessage(), unreadable);
        }
    }
}
