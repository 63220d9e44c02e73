package dev.arak.cli;

import dev.arak.kernels.Form;
import dev.arak.kernels.NumberType;
import dev.arak.kernels.VectorSupport;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.calibration.Warmup;
import java.io.IOException;
import java.nio.file.Files;

/** Avoids or hides the second that a new JVM takes to compile the vector kernels. */
final class KernelCompilation {
    private static final long LARGE_FILE_BYTES = 4 << 20;

    /** Plain loops do this many operations in the time that it takes to compile the vector ones. */
    private static final long FEW_OPERATIONS = 300_000_000;

    private KernelCompilation() {}

    static void skipForSmallProblems(boolean skip) {
        System.setProperty(VectorSupport.LEAST_OPERATIONS, Long.toString(skip ? FEW_OPERATIONS : 0));
    }

    /** Reading a large file leaves a core free, on which the kernels are compiled meanwhile. */
    static SparseMatrix whileReading(AnalysisOptions job, Streams streams, Report report) throws IOException {
        if (job.threads < 2 || !Files.isRegularFile(job.file) || Files.size(job.file) < LARGE_FILE_BYTES) {
            return job.read(streams, report);
        }
        Warmup warmup = new Warmup(new NumberType(false, false), Form.SYTRF);
        warmup.start();
        try {
            return job.read(streams, report);
        } finally {
            warmup.stop();
        }
    }
}
