package dev.arak;

import dev.arak.models.Arithmetic;
import dev.arak.models.Kernel;
import dev.arak.models.internal.LearnedCost;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The library's package-private methods that serve the command. It runs on the class path, so it can share their package. */
public final class Internals {
    private Internals() {}

    public static List<TracedTask> predictedTrace(Analysis analysis) {
        return analysis.predictedTrace();
    }

    public static void savePace(Analysis analysis) {
        analysis.savePace();
    }

    public static double[] factorDensity(Analysis analysis, int cells) {
        return analysis.factorDensity(cells);
    }

    public static double planAccuracy(Calibration calibration) {
        return calibration.planAccuracy();
    }

    public static void saveGpu(Calibration calibration, Path file) throws IOException {
        calibration.saveGpu(file);
    }

    public static LearnedCost.Kind basis(
            ProcessorModel model, Arithmetic arithmetic, Kernel kernel, int m, int n, int k) {
        return model.basis(arithmetic, kernel, m, n, k);
    }
}
