package dev.arak.bench.comparison;

import com.google.gson.Gson;
import dev.arak.Analysis;
import dev.arak.Arak;
import dev.arak.Factorization;
import dev.arak.Options;
import dev.arak.Ordering;
import dev.arak.Transpose;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.MatrixFiles;
import dev.arak.matrix.SparseMatrix;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Measures the library once it is compiled, and prints the best times as JSON. Arguments: scaling|small, a file. */
public final class WarmRun {
    static final int BLOCK = 32;

    /** On two cores and with no flag, the compiler takes about five seconds to finish. */
    private static final long SMALL_RUN_NANOS = 7_000_000_000L;

    private static final int SCALING_TURNS = 5;

    private final Map<String, Double> best = new HashMap<>();
    private final SparseMatrix a;
    private final Options.Builder options = Options.builder().cpuOnly().allowIllConditioned(true);

    private WarmRun(SparseMatrix a) {
        this.a = a;
    }

    public static void main(String[] arguments) throws IOException {
        WarmRun run = new WarmRun(MatrixFiles.read(Path.of(arguments[1])));
        if (arguments[0].equals("scaling")) {
            run.scaling();
        } else {
            run.small();
        }
        System.out.println(new Gson().toJson(run.best));
    }

    private void small() {
        Analysis analysis = Arak.analyze(a, options.build());
        DenseMatrix b = ones(1);
        for (long begin = System.nanoTime(); System.nanoTime() - begin < SMALL_RUN_NANOS; ) {
            try (Factorization f = factorize("factorize_seconds", analysis)) {
                solve("solve_seconds", f, b);
            }
        }
    }

    private void scaling() {
        options.ordering(Ordering.NESTED_DISSECTION);
        Analysis two = Arak.analyze(a, options.threads(2).build());
        Analysis one = Arak.analyze(a, options.threads(1).build());
        Analysis another = Arak.analyze(a, options.threads(1).build());
        DenseMatrix b = ones(1);
        DenseMatrix block = ones(BLOCK);
        for (int turn = 0; turn < SCALING_TURNS; turn++) {
            try (Factorization f = factorize("two_threads", two)) {
                solve("block", f, block);
                solve("solve", f, b);
                solve("solve", f, b);
            }
            factorize("one_thread", one).close();
            factorizeSideBySide(one, another);
        }
    }

    /** Two factorizations that share nothing but the hardware show what a second core can give at best. */
    private void factorizeSideBySide(Analysis one, Analysis another) {
        long start = System.nanoTime();
        CompletableFuture<Void> other =
                CompletableFuture.runAsync(() -> another.factorize(a).close(), job -> new Thread(job).start());
        one.factorize(a).close();
        other.join();
        keep("side_by_side", start);
    }

    private void keep(String figure, long start) {
        best.merge(figure, (System.nanoTime() - start) / 1e9, Math::min);
    }

    private DenseMatrix ones(int columns) {
        double[] values = new double[a.rows() * columns];
        Arrays.fill(values, 1);
        return DenseMatrix.of(a.rows(), columns, values);
    }

    private Factorization factorize(String figure, Analysis analysis) {
        long start = System.nanoTime();
        Factorization f = analysis.factorize(a);
        keep(figure, start);
        return f;
    }

    private void solve(String figure, Factorization f, DenseMatrix b) {
        long start = System.nanoTime();
        f.solveUnchecked(b, Transpose.NONE);
        keep(figure, start);
    }
}
