package dev.arak.solver.calibration;

import dev.arak.kernels.Form;
import dev.arak.kernels.NumberType;
import dev.arak.models.Device;
import dev.arak.models.Kernel;
import dev.arak.models.internal.Models;
import dev.arak.models.internal.Notation;
import dev.arak.models.internal.Notes;
import dev.arak.models.internal.PolynomialFit.Sample;
import dev.arak.scheduler.Policy;
import dev.arak.scheduler.Runner;
import dev.arak.scheduler.TaskGraph;
import dev.arak.solver.machine.DeviceModel;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.machine.Stopwatch;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.supernodal.Warmup;
import dev.arak.solver.supernodal.Workload;
import dev.arak.solver.supernodal.plan.FactorPlan;
import dev.arak.solver.supernodal.plan.Platform;
import dev.arak.threads.Workers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjDoubleConsumer;
import java.util.stream.IntStream;

/** Measures the cores: the kernels on one of them, then what tasks and running side by side cost, then the plans. */
public final class CpuCalibration {
    private static final NumberType REAL_DOUBLE = new NumberType(false, false);

    public static final List<NumberType> TYPES =
            List.of(REAL_DOUBLE, new NumberType(false, true), new NumberType(true, false), new NumberType(true, true));

    /** The effort at which the workloads have their full size, which is well beyond the caches. */
    private static final double FULL_SECONDS = 30;

    /** The share of the effort by which the factorizations are to be timed. */
    private static final double KERNELS_DONE = 0.66;

    private static final double COLUMN_SHARE = 0.04;
    private static final double COPIED_BYTES = 1 << 28;

    private static final double TYPICAL_LOW_RANK = 1e-4;

    /** The side of a grid that has enough compressed panels to fit their kernels to. */
    private static final int SMALLEST_COMPRESSIBLE = 18;

    public final FittedKernels kernels = new FittedKernels();
    public final Notes notes = new Notes();

    /** The share of untrained sizes at which the plans chose within 10% of the best. */
    public final double planAccuracy;

    private final int threads;
    private final double seconds;
    private final ObjDoubleConsumer<String> progress;
    private final long start = System.nanoTime();

    public CpuCalibration(int threads, double seconds, ObjDoubleConsumer<String> progress) {
        this.threads = threads;
        this.seconds = seconds;
        this.progress = progress;
        double size = Math.min(1, seconds / FULL_SECONDS);
        report("preparing");
        List<TimedFactorization> trials = trials(size);
        timeKernels(trials);
        notes.put(DeviceModel.CORES, threads).put(DeviceModel.TASK_SECONDS, taskSeconds());
        notes.put(DeviceModel.MEMORY_BANDWIDTH, memoryBytesPerSecond(size));
        report("the column engine");
        ColumnCalibration.measure(COLUMN_SHARE * seconds).addTo(notes);
        planAccuracy = new PlanCalibration(threads, size)
                .tune(notes, operation -> report("execution plan of the " + operation.label()));
        // A shared host is slow for seconds on end, so the calls that take most of the time get one late chance.
        trials.stream().filter(TimedFactorization::isDenseAndTiled).forEach(this::visit);
        fit(trials);
        notes.put(DeviceModel.SLOWDOWN, slowdown(trials));
    }

    /** Operations grow with the given power of a grid's side. */
    private static int side(int full, double size, int power) {
        return Math.max(8, (int) (full * Math.pow(size, 1.5 / power)));
    }

    private double elapsed() {
        return (System.nanoTime() - start) / 1e9 / seconds;
    }

    private void report(String stage) {
        Runner.checkCancelled();
        progress.accept(stage, Math.min(0.99, elapsed()));
    }

    /** Every form on small problems, since forms differ in the diagonal block; large ones only for TRSM and GEMM. */
    private List<TimedFactorization> trials(double size) {
        List<Workload> small =
                List.of(new Workload(side(100, size, 3), 2, false), new Workload(side(18, size, 6), 3, true));
        List<Workload> medium =
                List.of(new Workload(side(200, size, 3), 2, false), new Workload(side(27, size, 6), 3, true));
        List<Workload> large = List.of(
                new Workload(side(500, size, 3), 2, false),
                new Workload(side(34, size, 6), 3, true),
                new Workload(side(42, size, 6), 3, false));
        Workload solid = new Workload(Math.max(SMALLEST_COMPRESSIBLE, side(30, size, 6)), 3, true);
        List<TimedFactorization> trials = new ArrayList<>();
        for (NumberType type : TYPES) {
            for (Workload workload : small) {

                for (Form form : Form.values()) {
                    trials.add(new TimedFactorization(workload.analyze(type, form, 1)));
                }
            }
            for (Workload workload : type.equals(REAL_DOUBLE) ? large : medium) {

                trials.add(new TimedFactorization(workload.analyze(type, Form.POTRF, 1)));
                trials.add(new TimedFactorization(workload.analyze(type, Form.POTRF, Math.max(2, threads))));
            }

            trials.add(new TimedFactorization(solid.analyze(type, Form.POTRF, 1, TYPICAL_LOW_RANK, Loops.SEQUENTIAL)));
            trials.add(new TimedFactorization(solid.analyze(type, Form.POTRF, 2, TYPICAL_LOW_RANK, Loops.SEQUENTIAL)));
        }
        return trials;
    }

    /** Going round all trials spreads each one's runs over the whole time, so that a slow spell spoils none. */
    private void timeKernels(List<TimedFactorization> trials) {
        report("compiling the kernels");
        new Warmup(REAL_DOUBLE, Form.GETRF).complete();
        new Warmup(TYPES.get(3), Form.HETRF).complete();
        for (int visit = 0; visit < 2 * trials.size() || elapsed() < KERNELS_DONE; visit++) {
            visit(trials.get(visit % trials.size()));
        }
    }

    private void visit(TimedFactorization trial) {
        report("kernels in " + trial.plan.type());
        trial.run(runsOnAllCores(trial));
    }

    private boolean runsOnAllCores(TimedFactorization trial) {
        return threads > 1 && trial.isDenseAndTiled() && trial.plan.type().equals(REAL_DOUBLE);
    }

    private void fit(List<TimedFactorization> trials) {
        report("fitting");
        for (NumberType type : TYPES) {
            Map<Kernel, List<Sample>> samples = new EnumMap<>(Kernel.class);
            trials.stream()
                    .filter(trial -> trial.plan.type().equals(type))
                    .forEach(trial -> trial.calls.forEach(
                            (kernel, sample) -> samples.computeIfAbsent(kernel, unused -> new ArrayList<>())
                                    .add(sample)));
            samples.forEach(
                    (kernel, list) -> kernels.fit(Notation.arithmetic(type.single(), type.complex()), kernel, list));
        }
    }

    /** A worker's time for each of many empty tasks. */
    private double taskSeconds() {
        TaskGraph.Builder builder = new TaskGraph.Builder();
        IntStream.range(0, 5000).forEach(builder::add);
        TaskGraph graph = builder.build();
        return Stopwatch.leastSeconds(
                        10,
                        () -> Runner.onCores(graph, threads, null, (task, worker) -> {})
                                .run())
                * threads
                / graph.size();
    }

    /** What all cores together read and write in a copy. */
    private double memoryBytesPerSecond(double size) {
        int length = (int) Math.min(size * COPIED_BYTES, Heap.available() / 8.0) / Double.BYTES;
        double[] from = new double[length];
        double[] to = new double[length];
        Workers workers = new Workers(threads, null);
        return 2.0
                * Double.BYTES
                * length
                / Stopwatch.leastSeconds(
                        5,
                        () -> workers.each(
                                length, length, (first, end) -> System.arraycopy(from, first, to, first, end - first)));
    }

    /** The best whole runs on all cores over what the kernels predict for them, with long runs counting most. */
    private double slowdown(List<TimedFactorization> trials) {
        Platform platform = Platform.ofCores(threads, model(), Policy.EARLIEST_FINISH);
        double measured = 0;
        double predicted = 0;
        for (TimedFactorization trial :
                trials.stream().filter(this::runsOnAllCores).toList()) {
            measured += trial.leastSecondsAsPlanned();
            predicted += FactorPlan.of(trial.plan.structure(), trial.plan.type(), trial.plan.form(), platform)
                    .simulate()
                    .makespan();
        }
        return measured > predicted ? measured / predicted : 1;
    }

    public DeviceModel model() {
        try {
            return DeviceModel.of(Device.CPU, Models.parse(text("unfinished"), "this calibration"));
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    /** The model file. */
    public String text(String name) {
        return notes.text() + name + "\n" + kernels.lines();
    }
}
