package dev.arak.cli;

import dev.arak.Analysis;
import dev.arak.Prediction;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "analyze", description = "Orders a matrix and predicts time and memory, also for another machine.")
final class AnalyzeCommand implements Subcommand {
    @Mixin
    AnalysisOptions job = new AnalysisOptions();

    @Option(names = "--gpus", paramLabel = "N", description = "Predict for a machine with N GPUs of the GPU model.")
    int gpus;

    @Option(
            names = "--perturb",
            paramLabel = "A",
            description = "Let the scheduler see each cost times seeded noise in [1-A, 1+A].")
    double perturbation;

    @Override
    public void run(Report report) throws IOException {
        Analysis analysis = job.analyze(job.read(report), report);
        Prediction prediction = gpus == 0 && perturbation == 0
                ? analysis.prediction()
                : analysis.simulate(job.threads, gpus, perturbation);
        AnalysisOptions.describe(analysis, prediction, report);
        report.put("work_seconds", prediction.workSeconds());
        report.put("critical_path_seconds", prediction.criticalPathSeconds());
        report.put("lower_bound_seconds", prediction.lowerBoundSeconds());
        report.line("work", "%s on one core", Units.seconds(prediction.workSeconds()));
        report.line("critical path", "%s", Units.seconds(prediction.criticalPathSeconds()));
        report.line("lower bound", "%s", Units.seconds(prediction.lowerBoundSeconds()));
    }
}
