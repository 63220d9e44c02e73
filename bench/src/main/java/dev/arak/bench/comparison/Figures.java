package dev.arak.bench.comparison;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** One solver's seconds and peak resident bytes on one problem. */
record Figures(double factorize, double analyze, double firstAnswer, double solve, double memory) {
    /** Runs a command that prints a JSON report, in a process of its own. Empty if it fails or outlasts the limit. */
    static Optional<Figures> measure(List<String> command, int limitSeconds) throws IOException, InterruptedException {
        Path output = Files.createTempFile("arak-bench", ".json");
        Process process = new ProcessBuilder(command)
                .redirectOutput(output.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            double peak = 0;
            for (long start = System.nanoTime(); !process.waitFor(50, TimeUnit.MILLISECONDS); ) {
                peak = Math.max(peak, peakBytes(process));
                if (System.nanoTime() - start > TimeUnit.SECONDS.toNanos(limitSeconds)) {
                    return Optional.empty();
                }
            }
            if (process.exitValue() != 0) {
                System.err.println(
                        command.get(0) + " ended with " + process.exitValue() + " " + Files.readString(output));
                return Optional.empty();
            }
            JsonObject report = JsonParser.parseString(Files.readString(output)).getAsJsonObject();
            double analyze = report.get("analyze_seconds").getAsDouble();
            double solve = report.get("solve_seconds").getAsDouble();
            return Optional.of(new Figures(
                    report.get("factorize_seconds").getAsDouble(),
                    analyze,
                    analyze + report.get("first_factorize_seconds").getAsDouble() + solve,
                    solve,
                    report.has("peak_rss_bytes") ? report.get("peak_rss_bytes").getAsDouble() : peak));
        } finally {
            process.destroyForcibly().waitFor();
            Files.delete(output);
        }
    }

    private static double peakBytes(Process process) {
        try (Stream<String> lines =
                Files.readString(Path.of("/proc/" + process.pid() + "/status")).lines()) {
            return lines.filter(line -> line.startsWith("VmHWM"))
                    .mapToDouble(line -> 1024 * Double.parseDouble(line.replaceAll("\\D", "")))
                    .sum();
        } catch (IOException justEnded) {
            return 0;
        }
    }

    /** The better of each figure, since noise only ever slows a run. */
    Figures best(Figures other) {
        return new Figures(
                Math.min(factorize, other.factorize),
                Math.min(analyze, other.analyze),
                Math.min(firstAnswer, other.firstAnswer),
                Math.min(solve, other.solve),
                Math.min(memory, other.memory));
    }

    /** Above 1 where this solver is ahead. */
    double[] leadOver(Figures peer) {
        return new double[] {
            peer.factorize / factorize,
            peer.analyze / analyze,
            peer.firstAnswer / firstAnswer,
            peer.solve / solve,
            peer.memory / memory
        };
    }
}
