package dev.arak;

import dev.arak.kernels.opencl.ClDevice;
import dev.arak.kernels.opencl.OpenClException;
import dev.arak.models.Arithmetic;
import dev.arak.models.CostModel;
import dev.arak.models.Device;
import dev.arak.models.Kernel;
import dev.arak.models.internal.Family;
import dev.arak.models.internal.Notes;
import dev.arak.models.internal.PolynomialFit;
import dev.arak.models.internal.Shape;
import dev.arak.solver.calibration.CpuCalibration;
import dev.arak.solver.calibration.DeviceCalibration;
import dev.arak.solver.calibration.DiskCalibration;
import dev.arak.solver.calibration.FittedKernels;
import dev.arak.solver.devices.Accelerator;
import dev.arak.solver.devices.Devices;
import dev.arak.solver.engine.InternalOptions;
import dev.arak.solver.machine.DeviceModel;
import dev.arak.solver.machine.ModelStore;
import dev.arak.solver.supernodal.plan.OperationCounts;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.function.ObjDoubleConsumer;

/** This machine's cost models and execution plans, as {@link Arak#calibrate} measured them. */
public final class Calibration {
    /**
     * How well one kernel's polynomial fits.
     *
     * @param samples the timings that were picked for it
     * @param outliers those among them that were rejected
     * @param heldOutError the median relative error on the fifth of them that the fit has not seen
     */
    public record Fit(
            Device device, Arithmetic arithmetic, Kernel kernel, int samples, int outliers, double heldOutError) {}

    /**
     * One timed call of a kernel, or on a device one batch of calls.
     *
     * @param m with n and k, the calls' mean sizes
     * @param operations the real floating-point operations of all the calls
     * @param seconds the time of all the calls
     */
    public record Timing(
            Arithmetic arithmetic, Kernel kernel, int calls, int m, int n, int k, double operations, double seconds) {}

    /**
     * What was measured on one core, or on one device.
     *
     * @param model the polynomials that were fitted
     * @param timings those that were picked for the fits, with the outliers and those held out
     * @param plans as in {@link ProcessorModel#plans()}
     */
    public record Processor(
            String name,
            CostModel model,
            List<Fit> fits,
            List<Timing> timings,
            Map<String, NavigableMap<Long, Integer>> plans) {}

    private final ModelStore store;
    private final CpuCalibration cpu;
    private final Map<ModelStore, DeviceCalibration> devices = new LinkedHashMap<>();
    private final List<Processor> processors = new ArrayList<>();

    Calibration(Options options, Duration effort, ObjDoubleConsumer<String> progress) {
        if (effort.toSeconds() < 1 || effort.toSeconds() > Duration.ofHours(1).toSeconds()) {
            throw new IllegalArgumentException("a calibration takes from 1 to 3600 seconds, not " + effort.toSeconds());
        }
        store = ModelStore.ofMachine(options.cacheDirectory());
        List<ClDevice> allowed = Devices.allowed(options).stream().distinct().toList();
        int threads = Math.min(options.threads(), Runtime.getRuntime().availableProcessors());
        double seconds = effort.toMillis() / 1e3;
        double cpuShare = 2.0 / (2 + allowed.size());
        // The links come first, so that a folder that cannot be used is refused at once.
        Notes links = new Notes();
        store.links().forEach(links::put);
        DiskCalibration.measure(InternalOptions.of(options).scratch(), seconds, links);
        InternalOptions.of(options)
                .cluster()
                .measureNetwork()
                .ifPresent(network -> links.put(DeviceModel.NETWORK_LATENCY, network.latencySeconds())
                        .put(DeviceModel.NETWORK_BANDWIDTH, network.bytesPerSecond()));
        cpu = new CpuCalibration(threads, seconds, (stage, done) -> progress.accept(stage, done * cpuShare));
        links.numbers().forEach(cpu.notes::put);
        include(Device.CPU, "one core", cpu.kernels, cpu.notes);
        for (ClDevice device : allowed) {
            double done = cpuShare * (1 + devices.size() / 2.0);
            try {
                DeviceCalibration measured = new DeviceCalibration(
                        device,
                        seconds,
                        cpu.model().loops(threads),
                        stage -> progress.accept(device.name + ": " + stage, done));
                devices.put(Accelerator.store(device, options.cacheDirectory()), measured);
                include(Device.GPU, device.name, measured.kernels, measured.notes);
            } catch (OpenClException fault) {
                throw new DeviceException("the OpenCL device " + device.name + " failed: " + fault.getMessage());
            }
        }
        progress.accept("done", 1);
    }

    private void include(Device device, String name, FittedKernels kernels, Notes notes) {
        List<Fit> fits = new ArrayList<>();
        List<Timing> timings = new ArrayList<>();
        kernels.fits.forEach((arithmetic, byKernel) -> byKernel.forEach((kernel, fit) -> {
            fits.add(new Fit(device, arithmetic, kernel, fit.samples(), fit.outliers(), fit.heldOutError()));
            kernels.samples(arithmetic, kernel).forEach(sample -> timings.add(timing(arithmetic, kernel, sample)));
        }));
        processors.add(new Processor(
                name,
                kernels.model(name),
                List.copyOf(fits),
                List.copyOf(timings),
                ProcessorModel.ranges(notes.plans())));
    }

    /** A sample's first monomial counts its calls, and its last is N³, M·N² or M·N·K. */
    private static Timing timing(Arithmetic arithmetic, Kernel kernel, PolynomialFit.Sample sample) {
        double[] sums = sample.monomials();
        Shape mean = Family.of(kernel).meanShape(sums);
        double operations = new OperationCounts().cost(arithmetic, kernel).seconds(1, 1, 1) * sums[sums.length - 1];
        return new Timing(
                arithmetic, kernel, (int) sums[0], mean.m(), mean.n(), mean.k(), operations, sample.seconds());
    }

    /** Returns a fit for each kernel that Arak runs, in each arithmetic. */
    public List<Fit> fits() {
        return processors.stream()
                .flatMap(processor -> processor.fits().stream())
                .toList();
    }

    /** Returns all that was measured: first on a core, and then on each device. */
    public List<Processor> processors() {
        return List.copyOf(processors);
    }

    /** Returns the share of sizes, unseen in tuning, at which the execution plans chose within 10% of the best. */
    double planAccuracy() {
        return cpu.planAccuracy;
    }

    /** Stores the models in the cache directory, where later analyses on this machine find them; returns the CPU's file. */
    public Path save() throws IOException {
        for (Map.Entry<ModelStore, DeviceCalibration> device : devices.entrySet()) {
            device.getKey()
                    .saveCalibration(
                            device.getValue().text("Arak on " + device.getKey().hardware()));
        }
        return store.saveCalibration(text());
    }

    /** Writes the CPU's model and plans to a file that PaStiX can read too, whole or not at all. */
    public void save(Path file) throws IOException {
        store.write(file, text());
    }

    /**
     * Writes the first device's model to a file in the same way.
     *
     * @throws DeviceException if no device was measured
     */
    void saveGpu(Path file) throws IOException {
        Map.Entry<ModelStore, DeviceCalibration> first = devices.entrySet().stream()
                .findFirst()
                .orElseThrow(() -> new DeviceException("no OpenCL device was calibrated"));
        first.getKey()
                .write(file, first.getValue().text("Arak on " + first.getKey().hardware()));
    }

    private String text() {
        return cpu.text("Arak on " + store.hardware());
    }
}
