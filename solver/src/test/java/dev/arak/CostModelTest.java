package dev.arak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arak.matrix.SparseMatrix;
import dev.arak.scheduler.Schedule;
import dev.arak.solver.supernodal.plan.FactorPlan;
import dev.arak.testmatrices.ModelProblem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The loaded model, and not a constant, decides the schedule and the prediction. */
class CostModelTest {
    private static final SparseMatrix MATRIX = ModelProblem.LAP3D.generate(16);

    @TempDir
    Path folder;

    private Analysis analyze(double factor, double solve, double update) throws IOException {
        String text = "test\n1;potrf;0;0;0;%s\n1;trsmcblk2d;0;0;0;0;0;%s\n1;gemmcblk2d2d;0;0;0;0;0;0;0;%s\n"
                .formatted(factor, solve, update);
        Path file = Files.writeString(folder.resolve("test.model"), text);
        return Arak.analyze(
                MATRIX,
                Options.builder()
                        .threads(4)
                        .ordering(Ordering.NESTED_DISSECTION)
                        .cpuModel(file.toString())
                        .build());
    }

    private static List<String> schedule(Analysis analysis) {
        FactorPlan plan = Systems.plan(analysis);
        Schedule schedule = plan.simulate();
        return IntStream.range(0, plan.steps().size())
                .boxed()
                .sorted(Comparator.comparingDouble(schedule::start))
                .map(task -> plan.steps().get(task) + " on " + schedule.worker(task))
                .toList();
    }

    @Test
    void twoModelFilesGiveTwoSchedulesAndPredictions() throws IOException {
        Analysis slowUpdates = analyze(1e-11, 1e-11, 1e-8);
        Analysis slowDiagonals = analyze(1e-6, 1e-11, 1e-11);
        assertThat(schedule(analyze(1e-11, 1e-11, 1e-8))).isEqualTo(schedule(slowUpdates));
        assertThat(schedule(slowDiagonals)).isNotEqualTo(schedule(slowUpdates));
        assertThat(slowDiagonals.prediction().seconds())
                .isGreaterThan(2 * slowUpdates.prediction().seconds());
    }

    @Test
    void manyCoresAreKeptBusyEvenIfTheCostsAreWrong() {
        Analysis analysis = Arak.analyze(
                ModelProblem.LAP3D.generate(60),
                Options.builder().ordering(Ordering.NESTED_DISSECTION).build());
        Prediction exact = analysis.simulate(16, 0, 0);
        assertThat(exact.seconds()).isBetween(exact.workSeconds() / 16, 1.15 * exact.workSeconds() / 16);
        assertThat(analysis.simulate(16, 0, 0.3).seconds())
                .isNotEqualTo(exact.seconds())
                .isLessThan(1.1 * exact.seconds());
    }

    @Test
    void theModelsMappingOntoAGpuBeatsTheAlternativesInSimulation() {
        SparseMatrix a = ModelProblem.LAP3D.generate(50);
        Options.Builder options = Options.builder()
                .cpuOnly()
                .ordering(Ordering.NESTED_DISSECTION)
                .cpuModel("pastix-opteron")
                .gpuModel("pastix-k40");
        Analysis analysis = Arak.analyze(a, options.build());
        assertThat(analysis.simulate(12, 1, 0).seconds())
                .isLessThan(analysis.simulate(12, 0, 0).seconds())
                .isLessThan(Arak.analyze(
                                a, options.scheduler(Scheduler.WORK_STEALING).build())
                        .simulate(12, 1, 0)
                        .seconds())
                .isLessThan(Arak.analyze(a, options.offloadAll(true).build())
                        .simulate(12, 1, 0)
                        .seconds());
    }

    @Test
    void aModelOfZerosStillSolves() throws IOException {
        Analysis analysis = analyze(0, 0, 0);
        assertThat(analysis.prediction().seconds()).isZero();
        assertThat(analysis.factorize(MATRIX)
                        .solve(Systems.rightHandSides(MATRIX.rows(), 1, false))
                        .backwardError())
                .isLessThan(1e-14);
    }

    @Test
    void aMissingModelIsNamed() {
        assertThatThrownBy(() -> Arak.analyze(
                        MATRIX, Options.builder().cpuModel("absent.model").build()))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining("absent.model");
    }
}
