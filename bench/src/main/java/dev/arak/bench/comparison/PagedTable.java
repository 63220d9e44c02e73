package dev.arak.bench.comparison;

import com.google.gson.JsonObject;
import dev.arak.matrix.MatrixFiles;
import dev.arak.testmatrices.ModelProblem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** A factor on disk, against the same on the heap and against MUMPS out of core. */
final class PagedTable {
    private static final int LIMIT_SECONDS = 900;

    private final StringBuilder table = new StringBuilder(
            "\n| Problem | Run | Factorize, s | Checked solve, s | Read ÷ factor | Peak resident, GiB |\n|---|---|--:|--:|--:|--:|\n");

    private PagedTable() {}

    static String measure() throws IOException, InterruptedException {
        PagedTable rows = new PagedTable();
        Path file = Files.createTempFile("arak-bench", ".mtx");
        try {
            MatrixFiles.write(file, ModelProblem.LAP3D.generate(80));
            long quarter = rows.add("lap3d 80 | On the heap", arak(file, "4g", 2, 0))
                            .get("factor_bytes")
                            .getAsLong()
                    / 4;
            rows.add(" | A heap of a quarter of the factor", arak(file, Long.toString(quarter), 2, 0));
            rows.add(" | The same, throttled to 500 MB/s", arak(file, Long.toString(quarter), 1, 500_000_000));
            rows.add(
                    " | MUMPS out of core, with a bare solve",
                    Runs.peer("mumps-paged", file.toString(), "--repeat", "1"));
            MatrixFiles.write(file, ModelProblem.LAP3D.generate(120));
            rows.add("lap3d 120 | A heap of 2 GiB", arak(file, "2g", 1, 0));
        } finally {
            Files.delete(file);
        }
        return rows.table.toString();
    }

    private static List<String> arak(Path file, String heap, int rounds, long rate) {
        return Runs.java(
                List.of("-Xmx" + heap), PagedRun.class, file.toString(), Integer.toString(rounds), Long.toString(rate));
    }

    private JsonObject add(String label, List<String> command) throws IOException, InterruptedException {
        JsonObject report = Runs.report(command, LIMIT_SECONDS).orElseThrow();
        ToDoubleFunction<String> figure =
                key -> report.has(key) ? report.get(key).getAsDouble() : Double.NaN;
        String row = Page.row(
                label,
                figure.applyAsDouble("factorize_seconds"),
                figure.applyAsDouble("solve_seconds"),
                figure.applyAsDouble("bytes_read") / figure.applyAsDouble("factor_bytes"),
                figure.applyAsDouble("peak_rss_bytes") / (1 << 30));
        System.err.print(row);
        table.append(row);
        return report;
    }
}
