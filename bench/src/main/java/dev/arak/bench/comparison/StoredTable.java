package dev.arak.bench.comparison;

import dev.arak.Arak;
import dev.arak.Factorization;
import dev.arak.matrix.SparseMatrix;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Saving and loading a factor, in turns with copying its file. */
final class StoredTable {
    private static final int TURNS = 5;

    private interface FileWork {
        void run() throws IOException;
    }

    private StoredTable() {}

    static String measure(List<Comparison.Problem> problems) throws IOException {
        StringBuilder table = new StringBuilder(
                "\n| Problem | File, MiB | Save, s | Load, s | Copy and wait ÷ save | Copy ÷ load |\n|---|--:|--:|--:|--:|--:|\n");
        Path folder = Files.createTempDirectory("arak-bench");
        try {
            for (Comparison.Problem problem : problems) {
                table.append(row(problem, folder.resolve("factor"), folder.resolve("copy")));
            }
        } finally {
            Files.delete(folder);
        }
        return table.toString();
    }

    private static String row(Comparison.Problem problem, Path file, Path copy) throws IOException {
        SparseMatrix a = problem.kind().generate(problem.size());
        double[] best = new double[4];
        Arrays.fill(best, Double.POSITIVE_INFINITY);
        long bytes = 0;
        try (Factorization factorization = Arak.analyze(a).factorize(a)) {
            for (int turn = 0; turn < TURNS; turn++) {
                double save = seconds(() -> factorization.save(file));
                double load = seconds(() -> Arak.load(file).close());
                double plain = seconds(() -> Files.copy(file, copy));
                double[] times = {save, load, plain, plain + seconds(() -> force(copy))};
                Arrays.setAll(best, index -> Math.min(best[index], times[index]));
                bytes = Files.size(file);
                Files.delete(file);
                Files.delete(copy);
            }
        }
        return String.format(
                Locale.ROOT,
                "| %s | %d | %.2f | %.2f | %.2f | %.2f |\n",
                problem.name(),
                bytes >> 20,
                best[0],
                best[1],
                best[3] / best[0],
                best[2] / best[1]);
    }

    private static void force(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.force(false);
        }
    }

    private static double seconds(FileWork work) throws IOException {
        System.gc();
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }
}
