package dev.arak.solver.supernodal;

import dev.arak.kernels.factor.FactorBuilder;
import dev.arak.kernels.factor.Heads;
import dev.arak.kernels.opencl.Offloader;
import dev.arak.models.Device;
import dev.arak.scheduler.Machine;
import dev.arak.scheduler.Policy;
import dev.arak.solver.devices.Accelerator;
import dev.arak.solver.devices.Devices;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.machine.DeviceModel;
import dev.arak.solver.machine.Log;
import dev.arak.solver.machine.Resources;
import dev.arak.solver.supernodal.plan.DeviceWorker;
import dev.arak.solver.supernodal.plan.FactorPlan;
import dev.arak.solver.supernodal.plan.Platform;
import dev.arak.solver.supernodal.plan.Run;
import dev.arak.solver.symbolic.Structure;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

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

    static Placement of(Structure structure, Problem problem, Settings settings) {
        if (settings.resources().deviceMode() == Resources.DeviceMode.CHOSEN
                || settings.resources().offloadAll()) {
            return withDevices(structure, problem, settings)
                    .map(shared -> shared.because("as asked"))
                    .orElseGet(() ->
                            onCores(structure, problem, settings).because("since no device can take this factor"));
        }
        Placement alone = onCores(structure, problem, settings);
        if (alone.plan.graph().totalSeconds() / alone.plan.machine().cores() < DEVICE_START_SECONDS) {
            return alone.because("since a device would take longer to start");
        }
        return withDevices(structure, problem, settings)
                .filter(shared -> shared.seconds < WORTHWHILE * alone.seconds)
                .map(shared -> shared.because("since the models predict a gain"))
                .orElseGet(() -> alone.because("since no device is allowed that would gain"));
    }

    private Placement because(String reason) {
        Log.debug(
                "device: %d %s%s, %s; %.2g s predicted",
                plan.machine().cores(),
                plan.machine().cores() == 1 ? "core" : "cores",
                accelerators.isEmpty()
                        ? ""
                        : " and "
                                + accelerators.stream()
                                        .map(used -> used.device().name)
                                        .toList(),
                reason,
                seconds);
        return this;
    }

    private static Placement onCores(Structure structure, Problem problem, Settings settings) {
        Resources resources = settings.resources();
        Platform cores = Platform.ofCores(resources.threads(), settings.cpu(), resources.policy());
        return new Placement(FactorPlan.of(structure, problem.type(), problem.form(), cores), List.of());
    }

    private static Optional<Placement> withDevices(Structure structure, Problem problem, Settings settings) {
        Resources resources = settings.resources();
        List<Accelerator> accelerators = Devices.allowed(settings, problem.type()).stream()
                .map(device -> Accelerator.load(device, resources))
                .toList();
        if (accelerators.isEmpty()) {
            return Optional.empty();
        }
        List<Machine.Bus> buses =
                accelerators.stream().map(device -> device.model().bus()).toList();
        Platform platform = platform(
                resources.threads(), settings.cpu(), buses, accelerators.get(0).model(), resources);
        return Optional.of(
                new Placement(FactorPlan.of(structure, problem.type(), problem.form(), platform), accelerators));
    }

    private static Platform platform(
            int threads, DeviceModel cpu, List<Machine.Bus> buses, DeviceModel gpu, Resources resources) {
        return resources.offloadAll()
                ? new Platform(threads, cpu, buses, gpu.completedBy(cpu), Policy.OFFLOAD_ALL)
                : new Platform(threads, cpu, buses, gpu, resources.policy());
    }

    /** The same platform, priced for the delays that a factorization has met. */
    Placement with(Heads heads) {
        return heads.equals(plan.structure().heads())
                ? this
                : new Placement(
                        FactorPlan.of(plan.structure().with(heads), plan.type(), plan.form(), plan.platform()),
                        accelerators);
    }

    /** The plan for a machine with so many cores and GPUs of the kind in use, or else of the options' GPU model. */
    FactorPlan imagine(int threads, int gpus, Resources resources) {
        DeviceModel gpu =
                gpus == 0 || !accelerators.isEmpty() ? plan.platform().gpu() : resources.model(Device.GPU, null);
        Platform platform =
                platform(threads, plan.platform().cpu(), Collections.nCopies(gpus, gpu.bus()), gpu, resources);
        return FactorPlan.of(plan.structure(), plan.type(), plan.form(), platform);
    }

    /** Returns what fills a factor that has begun, as often as it is asked to. */
    Supplier<Run> runner(FactorBuilder factor, Resources resources) {
        return accelerators.isEmpty() ? runner(factor, List.of(), resources) : () -> runWithDevices(factor, resources);
    }

    private Supplier<Run> runner(FactorBuilder factor, List<DeviceWorker> devices, Resources resources) {
        return plan.runner(
                factor,
                devices,
                resources.executor(),
                resources.beforeTask(),
                new Progress(plan.graph(), resources.progress())::finished);
    }

    /** Nothing is left on a device afterwards. */
    private Run runWithDevices(FactorBuilder factor, Resources resources) {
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
                                resources.deviceMemory(),
                                resources.beforeDeviceCall())));
            }
            if (factor.pivoting().rook() || factor.pivoting().signs() != null) {
                // A device neither looks along a pivot's row nor knows its sign.
                workers.forEach(DeviceWorker::standDown);
            }
            return runner(factor, workers, resources).get();
        } finally {
            workers.forEach(DeviceWorker::close);
        }
    }
}
