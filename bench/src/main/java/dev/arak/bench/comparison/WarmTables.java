package dev.arak.bench.comparison;

import com.google.gson.JsonObject;
import dev.arak.Analysis;
import dev.arak.Arak;
import dev.arak.Method;
import dev.arak.Options;
import dev.arak.SolverException;
import dev.arak.bench.comparison.Comparison.Problem;
import dev.arak.matrix.MatrixFiles;
import dev.arak.matrix.SparseMatrix;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The tables of what Arak does in a JVM that has compiled it. */
final class WarmTables {
    private static final int LIMIT_SECONDS = 300;
    private static final int SMALL_LIMIT_SECONDS = 20;

    /** A small matrix has at least so many unknowns, and at most so many operations. */
    private static final int FEWEST_UNKNOWNS = 1000;

    private static final double MOST_OPERATIONS = 5e10;
    private static final int SHOWN = 5;

    private record Lead(String name, double ours, double theirs) {
        double ratio() {
            return theirs / ours;
        }
    }

    private WarmTables() {}

    static String scaling(List<Problem> problems) throws IOException, InterruptedException {
        StringBuilder table = new StringBuilder("\n| Time | One thread ÷ two | The host's limit | " + WarmRun.BLOCK
                + " right-hand sides ÷ one |\n|---|--:|--:|--:|\n");
        double[] threads = new double[problems.size()];
        double[] limit = new double[problems.size()];
        double[] block = new double[problems.size()];
        Path file = Files.createTempFile("arak-bench", ".mtx");
        try {
            for (int i = 0; i < problems.size(); i++) {
                Problem problem = problems.get(i);
                MatrixFiles.write(file, problem.kind().generate(problem.size()));
                List<String> flags = List.of("-XX:+UseTransparentHugePages");
                JsonObject best = Runs.report(
                                Runs.java(flags, WarmRun.class, "scaling", file.toString()), LIMIT_SECONDS)
                        .orElseThrow();
                threads[i] = best.get("one_thread").getAsDouble()
                        / best.get("two_threads").getAsDouble();
                limit[i] = 2
                        * best.get("one_thread").getAsDouble()
                        / best.get("side_by_side").getAsDouble();
                block[i] = best.get("block").getAsDouble() / best.get("solve").getAsDouble();
                table.append(Page.row(problem.name(), threads[i], limit[i], block[i]));
            }
        } finally {
            Files.delete(file);
        }
        return table
                + Page.row(
                        "**Geometric mean**",
                        Page.geometricMean(threads),
                        Page.geometricMean(limit),
                        Page.geometricMean(block));
    }

    static String small(Path folder) throws IOException, InterruptedException {
        List<Lead> leads = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.filter(path -> path.toString().contains(".mtx"))
                    .sorted()
                    .toList()) {
                Optional<Method> method = methodIfSmall(MatrixFiles.read(file));
                if (method.isPresent()) {
                    leads.add(compare(file, method.get()));
                    System.err.println(leads.get(leads.size() - 1));
                }
            }
        }
        leads.removeIf(lead -> Double.isInfinite(lead.theirs()));
        leads.sort(Comparator.comparingDouble(Lead::ratio));
        StringBuilder table = new StringBuilder(
                "\n| Refactorize and solve | Arak, ms | Best peer, ms | Best peer ÷ Arak |\n|---|--:|--:|--:|\n");
        leads.stream()
                .limit(SHOWN)
                .forEach(lead ->
                        table.append(Page.row(lead.name(), 1e3 * lead.ours(), 1e3 * lead.theirs(), lead.ratio())));
        return table
                + Page.row(
                        "**Geometric mean of all " + leads.size() + "**",
                        1e3
                                * Page.geometricMean(
                                        leads.stream().mapToDouble(Lead::ours).toArray()),
                        1e3
                                * Page.geometricMean(
                                        leads.stream().mapToDouble(Lead::theirs).toArray()),
                        Page.geometricMean(
                                leads.stream().mapToDouble(Lead::ratio).toArray()));
    }

    private static Optional<Method> methodIfSmall(SparseMatrix a) {
        if (a.rows() < FEWEST_UNKNOWNS || a.rows() != a.columns()) {
            return Optional.empty();
        }
        Analysis analysis = Arak.analyze(
                a,
                Options.builder().cpuOnly().threads(1).allowIllConditioned(true).build());
        if (analysis.flops() > MOST_OPERATIONS) {
            return Optional.empty();
        }
        try (var factorization = analysis.factorize(a)) {
            return Optional.of(factorization.method());
        } catch (SolverException singular) {
            return Optional.empty();
        }
    }

    private static Lead compare(Path file, Method method) throws IOException, InterruptedException {
        double ours = seconds(Runs.java(List.of(), WarmRun.class, "small", file.toString()));
        String repeat = Long.toString(Math.max(3, Math.min(200, Math.round(0.1 / ours))));
        String name = method.name().toLowerCase(Locale.ROOT);
        double theirs = Double.POSITIVE_INFINITY;
        for (String peer : List.of(
                "pardiso 1", "pardiso 2", "mumps 1", "klu 1", method == Method.CHOLESKY ? "cholmod 1" : "umfpack 1")) {
            String[] solverAndThreads = peer.split(" ", 2);
            theirs = Math.min(
                    theirs,
                    seconds(Runs.peer(
                            solverAndThreads[0],
                            file.toString(),
                            "--method",
                            name,
                            "--threads",
                            solverAndThreads[1],
                            "--repeat",
                            repeat)));
        }
        return new Lead(file.getFileName().toString().replaceFirst("\\.mtx.*", ""), ours, theirs);
    }

    private static double seconds(List<String> command) throws IOException, InterruptedException {
        return Runs.report(command, SMALL_LIMIT_SECONDS)
                .map(report -> report.get("factorize_seconds").getAsDouble()
                        + report.get("solve_seconds").getAsDouble())
                .orElse(Double.POSITIVE_INFINITY);
    }
}
