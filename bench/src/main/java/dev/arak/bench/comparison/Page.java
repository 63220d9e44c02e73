package dev.arak.bench.comparison;

import dev.arak.matrix.io.OutputFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** {@code docs/performance.md}, in which each table stands between two markers. */
final class Page {
    private static final Path FILE = Path.of("docs", "performance.md");

    private Page() {}

    static void replace(String name, String table) throws IOException {
        String old = Files.readString(FILE);
        String marker = "<!-- bench/compare " + name + " writes from here -->\n";
        int from = old.indexOf(marker) + marker.length();
        String text = old.substring(0, from) + table + "\n" + old.substring(old.indexOf("<!-- to here -->", from));
        OutputFile.write(FILE, out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
    }

    static String row(String label, double... values) {
        return Arrays.stream(values)
                .mapToObj(value -> Double.isNaN(value) ? "" : String.format(Locale.ROOT, "%.2f", value))
                .collect(Collectors.joining(" | ", "| " + label + " | ", " |\n"));
    }

    static double geometricMean(double[] values) {
        return Math.exp(Arrays.stream(values).map(Math::log).average().orElseThrow());
    }
}
