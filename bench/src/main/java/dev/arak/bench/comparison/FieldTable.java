package dev.arak.bench.comparison;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** The library on matrices such as applications have, against the best peer for each matrix and figure. */
final class FieldTable {
    private static final int LIMIT_SECONDS = 600;

    /** A quicker first answer, and its memory, only measure the JVM. */
    private static final double LARGE_SECONDS = 0.5;

    private static final int FIGURES = 8;

    private FieldTable() {}

    /**
     * @param index has a line of headings, and for each matrix its name, family, method, source and peers, between tabs.
     *     The source is a file, or a program beside the index that prints a file's name. A peer is solver:ordering:threads.
     */
    static String measure(Path index) throws IOException, InterruptedException {
        StringBuilder table = new StringBuilder(
                "\n| Best peer ÷ Arak | Factorize | Solve | Checked solve | Block solve | New pattern | First answer | Ten steps | Memory |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|\n");
        List<double[]> leads = new ArrayList<>();
        List<String> lines = Files.readAllLines(index);
        for (String line : lines.subList(1, lines.size())) {
            String[] cells = line.split("\t", -1);
            double[] lead = compare(file(index, cells[3]), cells[2], cells[4].split(" ", -1));
            leads.add(lead);
            String row = Page.row(cells[0] + " (" + cells[1] + ")", lead);
            System.err.print(row);
            table.append(row);
        }
        double[] means = new double[FIGURES];
        Arrays.setAll(
                means,
                figure -> Page.geometricMean(leads.stream()
                        .mapToDouble(lead -> lead[figure])
                        .filter(Double::isFinite)
                        .toArray()));
        return table + Page.row("**Geometric mean**", means);
    }

    private static String file(Path index, String source) throws IOException {
        String[] words = source.split(" ", -1);
        words[0] = index.resolveSibling(words[0]).toString();
        if (words.length == 1) {
            return words[0];
        }
        Process maker = new ProcessBuilder(words)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        return new String(maker.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
    }

    private static Optional<Figures> run(String peer, String file, String method, long repeat, int columns)
            throws IOException, InterruptedException {
        String[] parts = peer.split(":", -1);
        return Runs.report(
                        Runs.peer(
                                parts[0],
                                file,
                                "--method",
                                method,
                                "--ordering",
                                parts[1],
                                "--threads",
                                parts[2],
                                "--repeat",
                                Long.toString(repeat),
                                "--nrhs",
                                Integer.toString(columns)),
                        LIMIT_SECONDS)
                .map(Figures::of);
    }

    private static double[] compare(String file, String method, String[] peers)
            throws IOException, InterruptedException {
        JsonObject report = Runs.report(Runs.java(List.of(), ApplicationRun.class, file), LIMIT_SECONDS)
                .orElseThrow();
        ToDoubleFunction<String> ours = phase -> report.get(phase + "_seconds").getAsDouble();
        long repeat = Math.max(Comparison.REPEAT, Math.min(500, Math.round(0.5 / ours.applyAsDouble("factorize"))));
        List<Figures> singles = new ArrayList<>();
        List<Figures> blocks = new ArrayList<>();
        for (String peer : peers) {
            run(peer, file, method, repeat, 1).ifPresent(singles::add);
            run(peer, file, method, Math.min(repeat, 5), ApplicationRun.BLOCK).ifPresent(blocks::add);
        }
        Figures best = singles.stream().reduce(Figures::best).orElseThrow();
        double block = blocks.stream().reduce(Figures::best).orElseThrow().solve();
        double tenSteps = singles.stream()
                .mapToDouble(
                        peer -> peer.firstAnswer() + (ApplicationRun.STEPS - 1) * (peer.factorize() + peer.solve()))
                .min()
                .orElseThrow();
        boolean large = best.firstAnswer() >= LARGE_SECONDS;
        return new double[] {
            best.factorize() / ours.applyAsDouble("factorize"),
            best.solve() / ours.applyAsDouble("solve"),
            best.solve() / ours.applyAsDouble("checked_solve"),
            block / ours.applyAsDouble("block_solve"),
            best.firstAnswer() / ours.applyAsDouble("new_pattern"),
            large ? best.firstAnswer() / ours.applyAsDouble("first_answer") : Double.NaN,
            large ? tenSteps / ours.applyAsDouble("ten_steps") : Double.NaN,
            large ? best.memory() / report.get("peak_rss_bytes").getAsDouble() : Double.NaN
        };
    }
}
