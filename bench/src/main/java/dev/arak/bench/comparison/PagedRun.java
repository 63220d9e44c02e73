package dev.arak.bench.comparison;

import dev.arak.Analysis;
import dev.arak.Arak;
import dev.arak.Factorization;
import dev.arak.Options;
import dev.arak.kernels.disk.ScratchFile;
import dev.arak.matrix.MatrixFiles;
import dev.arak.matrix.SparseMatrix;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;

/** Factorizes with a scratch folder, and prints JSON. Arguments: a file, how often, and the disk's bytes a second, or 0 for its own speed. */
public final class PagedRun {
    private static final Object DISK = new Object();

    private PagedRun() {}

    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        SparseMatrix a = MatrixFiles.read(Path.of(arguments[0]));
        Options.Builder options = Options.builder().cpuOnly().scratch(Path.of(System.getProperty("java.io.tmpdir")));
        double rate = Double.parseDouble(arguments[2]);
        if (rate > 0) {
            var hook = Options.Builder.class.getDeclaredMethod("onTransfer", ScratchFile.Hook.class);
            hook.setAccessible(true);
            hook.invoke(options, (ScratchFile.Hook)
                    (bytes, writing) -> occupyDisk((long) (1e9 * bytes.remaining() / rate)));
        }
        Analysis analysis = Arak.analyze(a, options.build());
        Timings timings = new Timings();
        for (int round = Integer.parseInt(arguments[1]); round > 0; round--) {
            try (Factorization f = timings.time("factorize", () -> analysis.factorize(a))) {
                timings.put("factor_bytes", (double) f.factorBytes());
                timings.put("bytes_read", (double) f.statistics().bytesRead());
                if (round == 1) {
                    timings.time(
                            "solve",
                            () -> f.solve(new Random(1).doubles(a.rows()).toArray()));
                }
            }
        }
        timings.print();
    }

    private static void occupyDisk(long nanos) {
        synchronized (DISK) {
            for (long end = System.nanoTime() + nanos; System.nanoTime() < end; ) {
                LockSupport.parkNanos(end - System.nanoTime());
            }
        }
    }
}
