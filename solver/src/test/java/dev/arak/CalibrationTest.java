package dev.arak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.models.Arithmetic;
import dev.arak.models.CostModel;
import dev.arak.models.Kernel;
import dev.arak.models.KernelCost;
import dev.arak.models.LearningCost;
import dev.arak.solver.machine.ModelStore;
import dev.arak.solver.machine.Operation;
import dev.arak.testmatrices.ModelProblem;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Calibrations and learned times: made, stored, found and obeyed. */
class CalibrationTest {
    private static final SparseMatrix MATRIX = ModelProblem.LAP3D.generate(16);

    /** A machine that takes a microsecond for an operation, which no real run could be mistaken for. */
    private static final String SLOW =
            "slow\n1;potrf;0;0;0;1e-6\n1;trsmcblk2d;0;0;0;0;0;1e-6\n1;gemmcblk2d2d;0;0;0;0;0;0;0;2e-6\n";

    @TempDir
    Path cache;

    private Options.Builder options() {
        return Options.builder().cpuOnly().cacheDirectory(cache).threads(1).ordering(Ordering.MINIMUM_DEGREE);
    }

    private double predicted(Options.Builder options) {
        return Arak.analyze(MATRIX, options.build()).prediction().seconds();
    }

    @Tag("slow")
    @Test
    void aCalibrationCoversEveryKernelAndIsFoundLater() throws IOException {
        List<Double> progress = new ArrayList<>();
        Calibration calibration = Arak.calibrate(
                options().threads(2).build(), Duration.ofSeconds(3), (stage, done) -> progress.add(done));
        assertThat(progress).isSorted().endsWith(1.0);
        assertThat(calibration.fits()).hasSize(4 * 14);
        Calibration.Processor core = calibration.processors().get(0);
        assertThat(core.plans()).hasSize(Operation.values().length);
        assertThat(calibration.fits())
                .allSatisfy(fit -> assertThat(fit.heldOutError())
                        .isCloseTo(heldOutError(core, fit), within(1e-3 * (1 + fit.heldOutError()))));
        double before = predicted(options());
        Path file = calibration.save();
        assertThat(predicted(options()))
                .isNotEqualTo(before)
                .isEqualTo(predicted(options().cpuModel(file.toString())));

        List<String> lines = Files.readAllLines(file);
        assertThat(lines.stream().filter(line -> !line.startsWith("#")).skip(1))
                .hasSize(4 * 17)
                .allMatch(line -> line.matches("[0-3];[a-z0-9]+(;(0|\\d\\.\\d+e-\\d+)){4,8}"));
        assertThat(lines).filteredOn(line -> line.startsWith("# arak plan")).hasSize(Operation.values().length);
    }

    @Test
    void aDamagedOrStaleCalibrationIsSetAside() throws IOException {
        double standard = predicted(options());
        Path file = ModelStore.ofCpu(cache).saveCalibration(SLOW);
        assertThat(predicted(options())).isGreaterThan(100 * standard);

        Files.writeString(file, Files.readString(file).replace("2e-6", "2e-5"));
        assertThat(predicted(options())).isEqualTo(standard);
        assertThat(Path.of(file + ".damaged")).exists();

        new ModelStore(cache, "cpu", () -> "another machine").write(file, SLOW);
        assertThat(predicted(options())).isEqualTo(standard);
        assertThat(Path.of(file + ".stale")).exists();
        assertThat(file).doesNotExist();
    }

    @Test
    void notesOnTasksAndSlowdownEnterThePrediction() throws IOException {
        ModelStore.ofCpu(cache).saveCalibration(SLOW);
        double one = predicted(options());
        double two = predicted(options().threads(2));
        ModelStore.ofCpu(cache).saveCalibration("# arak cores = 2\n# arak slowdown = 1.5\n" + SLOW);
        assertThat(predicted(options())).isEqualTo(one);
        assertThat(predicted(options().threads(2))).isCloseTo(1.5 * two, withinPercentage(1));
        ModelStore.ofCpu(cache).saveCalibration("# arak task-seconds = 1\n" + SLOW);
        int tasks =
                Systems.plan(Arak.analyze(MATRIX, options().build())).steps().size();
        assertThat(predicted(options())).isCloseTo(one + tasks, withinPercentage(1e-6));
    }

    @Test
    void learningCorrectsTheStoredModelButNotANamedOne() throws IOException {
        Path file = ModelStore.ofCpu(cache).saveCalibration(SLOW);
        double wrong = predicted(options());
        Analysis learning = Arak.analyze(MATRIX, options().learn(true).build());
        // A busy machine makes outliers, which are rejected, so it may take more runs to have ten samples of each task.
        for (int run = 0; run < 15 || (run < 300 && predicted(options()) >= wrong / 3); run++) {
            learning.factorize(MATRIX).close();
        }
        assertThat(predicted(options())).isLessThan(wrong / 3);
        assertThat(predicted(options().cpuModel(file.toString()))).isEqualTo(wrong);
        assertThat(Arak.analyze(MATRIX, options().build()).permutation()).isEqualTo(learning.permutation());
    }

    @Test
    void anApplicationsOwnModelIsObeyedAndFed() {
        AtomicInteger observed = new AtomicInteger();
        class Own implements CostModel, LearningCost {
            @Override
            public String name() {
                return "a second a call";
            }

            @Override
            public KernelCost cost(Arithmetic arithmetic, Kernel kernel) {
                return this;
            }

            @Override
            public double seconds(int m, int n, int k) {
                return 1;
            }

            @Override
            public void observe(int m, int n, int k, double seconds) {
                observed.incrementAndGet();
            }
        }
        Analysis analysis =
                Arak.analyze(MATRIX, options().cpuModel(new Own()).learn(true).build());
        assertThat(analysis.prediction().seconds()).isGreaterThan(100);
        assertThat(analysis.factorize(MATRIX).trace()).hasSize(observed.get());
        assertThat(cache).isEmptyDirectory();
    }

    private static long threadsStartedBy(Supplier<?> work) {
        Systems.awaitNoThreads();
        long before = ManagementFactory.getThreadMXBean().getTotalStartedThreadCount();
        assertThat(work.get()).isNotNull();
        return ManagementFactory.getThreadMXBean().getTotalStartedThreadCount() - before;
    }

    @Test
    void theSolverFollowsThePlansAndTheirChoiceChangesNoBit() throws IOException {
        SparseMatrix small = ModelProblem.LAP2D.generate(10);
        assertThat(threadsStartedBy(
                        () -> Arak.analyze(small, options().threads(8).build())
                                .factorize(small)
                                .solve(new double[100])))
                .isZero();

        for (SparseMatrix a : List.of(ModelProblem.CONVDIFF.generate(22), ModelProblem.HELMHOLTZ.generate(18))) {
            DenseMatrix b = Systems.rightHandSides(a.rows(), 1, false);
            List<DenseMatrix> answers = new ArrayList<>();
            for (int threads : new int[] {1, 3}) {
                String plans = Arrays.stream(Operation.values())
                        .map(operation -> "# arak plan " + operation.label() + " = 0:" + threads + "\n")
                        .collect(Collectors.joining());
                ModelStore.ofCpu(cache).saveCalibration(plans + SLOW);
                Factorization f = Arak.analyze(
                                a,
                                options()
                                        .threads(3)
                                        .precision(Precision.SINGLE)
                                        .tolerance(1e-14)
                                        .build())
                        .factorize(a);
                assertThat(threadsStartedBy(() -> answers.add(f.solve(b).x())) > 0)
                        .isEqualTo(threads > 1);
            }
            assertThat(answers.get(1)).isEqualTo(answers.get(0));
        }
    }

    /** The median relative error of the published model on every fifth of the published timings. */
    private static double heldOutError(Calibration.Processor core, Calibration.Fit fit) {
        var timings = core.timings().stream()
                .filter(timing -> timing.arithmetic() == fit.arithmetic() && timing.kernel() == fit.kernel())
                .toList();
        assertThat(timings).hasSize(fit.samples());
        var cost = core.model().cost(fit.arithmetic(), fit.kernel());
        double[] errors = IntStream.range(0, timings.size())
                .filter(index -> index % 5 == 1)
                .mapToObj(timings::get)
                .mapToDouble(
                        timing -> Math.abs(cost.seconds(timing.m(), timing.n(), timing.k()) / timing.seconds() - 1))
                .sorted()
                .toArray();
        return (errors[(errors.length - 1) / 2] + errors[errors.length / 2]) / 2;
    }
}
