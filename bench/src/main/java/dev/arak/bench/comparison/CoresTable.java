package dev.arak.bench.comparison;

import dev.arak.Arak;
import dev.arak.Factorization;
import dev.arak.Options;
import dev.arak.matrix.SparseLayout;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.machine.Stopwatch;
import dev.arak.threads.ChainClock;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** Each phase's work and longest chain of tasks, both measured on one thread, and the speed-up that they assure. */
final class CoresTable {
    private static final long WARM_NANOS = 2_000_000_000L;

    private CoresTable() {}

    static String measure(List<Comparison.Problem> problems) {
        StringBuilder table = new StringBuilder(
                "\n| Estimated, not run | Work, ms | Chain on 16 workers, ms | Speed-up | Chain on 64, ms | Speed-up |\n|---|--:|--:|--:|--:|--:|\n");
        List<String> phases = List.of("analysis", "factorization", "checked solve");
        for (Comparison.Problem problem : problems) {
            SparseMatrix a = problem.kind().generate(problem.size());
            List<Timing> few = timings(a, 16);
            List<Timing> many = timings(a, 64);
            for (int k = 0; k < phases.size(); k++) {
                table.append(String.format(
                        Locale.ROOT,
                        "| %s, %s | %.0f | %.0f | %.1f | %.0f | %.1f |\n",
                        problem.name(),
                        phases.get(k),
                        few.get(k).work,
                        few.get(k).chain,
                        few.get(k).speedUp(16),
                        many.get(k).chain,
                        many.get(k).speedUp(64)));
            }
        }
        return table.toString();
    }

    private record Timing(double work, double chain) {
        /** Brent's bound, which any schedule meets that leaves no worker idle while a task is ready. */
        double speedUp(int workers) {
            return work / (chain + (work - chain) / workers);
        }
    }

    private static List<Timing> timings(SparseMatrix a, int workers) {
        ChainClock clock = new ChainClock();
        Options options =
                Options.builder().threads(workers).executor(clock).cpuOnly().build();
        SparseLayout layout =
                SparseLayout.ofCompressedColumns(a.rows(), a.symmetry(), a.columnStarts(), a.rowIndices(), 0);
        double[] values = a.realValues();
        double[] b = new Random(1).doubles(a.rows()).toArray();
        try (Factorization f = Arak.analyze(a, options).factorize(a)) {
            return List.of(
                    best(clock, () -> Arak.analyze(a, options)),
                    best(clock, () -> f.refactorize(layout, values)),
                    best(clock, () -> f.solve(b)));
        }
    }

    private static Timing best(ChainClock clock, Runnable phase) {
        Timing best = new Timing(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);
        long start = System.nanoTime();
        for (int round = 0; round < Comparison.REPEAT || System.nanoTime() - start < WARM_NANOS; round++) {
            long begun = clock.now();
            double work = 1e3 * Stopwatch.secondsOf(phase);
            best = new Timing(Math.min(best.work, work), Math.min(best.chain, (clock.now() - begun) / 1e6));
        }
        return best;
    }
}
