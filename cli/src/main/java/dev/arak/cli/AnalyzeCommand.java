package dev.arak.cli;

import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "analyze", description = "Orders a matrix and predicts time and memory, without factorizing.")
final class AnalyzeCommand implements Subcommand {
    @Mixin
    AnalysisOptions job = new AnalysisOptions();

    @Override
    public void run(Report report) throws IOException {
        job.analyze(job.read(report), report);
    }
}
