package dev.arak.bench.comparison;

import com.google.gson.JsonObject;
import dev.arak.matrix.MatrixFiles;
import dev.arak.testmatrices.ModelProblem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Two ranks of one thread, against one process of two threads, against MUMPS on two ranks, and against their prediction. */
final class RanksTable {
    private static final int LIMIT_SECONDS = 900;

    /** A rank has no core to spare for the compiler, so it is warm later than one process. */
    private static final String REPEAT = "5";

    /** Open MPI can be told which way to take. */
    private enum Network {
        MEMORY("vader,self"),
        TCP("tcp,self");

        private final String transports;

        Network(String transports) {
            this.transports = transports;
        }

        List<String> command(String... arguments) {
            String launcher =
                    "mpirun.openmpi --allow-run-as-root --bind-to none --mca pml ob1 --mca btl_tcp_if_include lo --mca btl "
                            + transports + " -n 2";
            return Stream.concat(Stream.of(launcher.split(" ")), arak(arguments).stream())
                    .toList();
        }
    }

    private RanksTable() {}

    private static List<String> arak(String... arguments) {
        return Stream.of(Stream.of("./arak"), Stream.of(arguments), Stream.of("--device", "cpu", "--json"))
                .flatMap(words -> words)
                .toList();
    }

    static String measure(List<Comparison.Problem> problems) throws IOException, InterruptedException {
        StringBuilder table = new StringBuilder(
                "\n| Problem | Two ranks, s | ÷ one process | MUMPS ÷ two ranks | Predicted ÷ measured | The same over TCP |\n|---|--:|--:|--:|--:|--:|\n");
        Path folder = Files.createTempDirectory("arak-bench");
        Path file = folder.resolve("a.mtx");
        try {
            for (Network network : Network.values()) {
                run(network.command(
                        "calibrate",
                        "--mpi",
                        "-o",
                        folder.resolve(network.name()).toString()));
            }
            List<double[]> rows = new ArrayList<>();
            for (Comparison.Problem problem : problems) {
                MatrixFiles.write(file, problem.kind().generate(problem.size()));
                rows.add(figures(file, problem.method()));
                table.append(Page.row(problem.name(), rows.get(rows.size() - 1)));
                System.err.print(Page.row(problem.name(), rows.get(rows.size() - 1)));
            }
            table.append(Page.row(
                    "**Geometric mean**",
                    IntStream.range(0, rows.get(0).length)
                            .mapToDouble(column -> Page.geometricMean(rows.stream()
                                    .mapToDouble(row -> row[column])
                                    .toArray()))
                            .toArray()));
            MatrixFiles.write(file, ModelProblem.LAP3D.generate(200));
            return table + simulation(file);
        } finally {
            for (Network network : Network.values()) {
                Files.deleteIfExists(folder.resolve(network.name()));
            }
            Files.deleteIfExists(file);
            Files.delete(folder);
        }
    }

    private static double[] figures(Path file, String method) throws IOException, InterruptedException {
        double alone = seconds(run(arak(
                "solve",
                file.toString(),
                "--method",
                method,
                "--ordering",
                "nd",
                "--repeat",
                REPEAT,
                "--threads",
                "2")));
        JsonObject inMemory = onRanks(Network.MEMORY, file, method);
        double mumps = seconds(
                run(Runs.peer("mumps-mpi", file.toString(), "--method", method, "--threads", "1", "--repeat", "2")));
        JsonObject overTcp = onRanks(Network.TCP, file, method);
        return new double[] {
            seconds(inMemory),
            seconds(inMemory) / alone,
            mumps / seconds(inMemory),
            predicted(inMemory) / seconds(inMemory),
            predicted(overTcp) / seconds(overTcp)
        };
    }

    private static JsonObject onRanks(Network network, Path file, String method)
            throws IOException, InterruptedException {
        return run(network.command(
                "solve",
                file.toString(),
                "--mpi",
                "--method",
                method,
                "--ordering",
                "nd",
                "--repeat",
                REPEAT,
                "--threads",
                "1",
                "--cpu-model",
                file.resolveSibling(network.name()).toString()));
    }

    private static String simulation(Path file) throws IOException, InterruptedException {
        JsonObject report =
                run(arak("analyze", file.toString(), "--ranks", "16", "--threads", "32", "--bandwidth", "10000000000"));
        double work = report.get("work_seconds").getAsDouble();
        return "\n| Simulated, not run | Work on one core, s | Factorize, s | Efficiency | Largest heap, GiB |\n|---|--:|--:|--:|--:|\n"
                + Page.row(
                        "lap3d 200 on 16 ranks of 32 cores, at 10 GB/s",
                        work,
                        predicted(report),
                        work / (16 * 32) / predicted(report),
                        report.get("predicted_heap_bytes").getAsDouble() / (1 << 30));
    }

    private static JsonObject run(List<String> command) throws IOException, InterruptedException {
        return Runs.report(command, LIMIT_SECONDS).orElseThrow();
    }

    private static double seconds(JsonObject report) {
        return report.get("factorize_seconds").getAsDouble();
    }

    private static double predicted(JsonObject report) {
        return report.get("predicted_factorize_seconds").getAsDouble();
    }
}
