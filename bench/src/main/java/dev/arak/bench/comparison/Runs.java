package dev.arak.bench.comparison;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Solvers as processes of their own, each of which prints a JSON report. */
final class Runs {
    private Runs() {}

    /** A JVM with no flag but the vector module, and those given. */
    static List<String> java(List<String> flags, Class<?> main, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add("--add-modules=jdk.incubator.vector");
        command.addAll(flags);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(List.of(arguments));
        return command;
    }

    static List<String> peer(String solver, String file, String... options) {
        return Stream.concat(Stream.of("bench/peers/peer", solver, file), Stream.of(options))
                .toList();
    }

    /** The report, with {@code peak_rss_bytes}; empty if the command fails or outlasts the limit. */
    static Optional<JsonObject> report(List<String> command, int limitSeconds)
            throws IOException, InterruptedException {
        Path output = Files.createTempFile("arak-bench", ".json");
        Process process = new ProcessBuilder(command)
                .redirectOutput(output.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            double peak = 0;
            for (long start = System.nanoTime(); !process.waitFor(50, TimeUnit.MILLISECONDS); ) {
                peak = Math.max(peak, peakBytes(process.pid()));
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
            if (!report.has("peak_rss_bytes")) {
                report.addProperty("peak_rss_bytes", peak);
            }
            return Optional.of(report);
        } finally {
            process.destroyForcibly().waitFor();
            Files.delete(output);
        }
    }

    static double peakBytes(long pid) {
        try (Stream<String> lines =
                Files.readString(Path.of("/proc/" + pid + "/status")).lines()) {
            return lines.filter(line -> line.startsWith("VmHWM"))
                    .mapToDouble(line -> 1024 * Double.parseDouble(line.replaceAll("\\D", "")))
                    .sum();
        } catch (IOException justEnded) {
            return 0;
        }
    }
}
