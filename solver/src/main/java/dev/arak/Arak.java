package dev.arak;

import dev.arak.matrix.SparseMatrix;
import java.time.Duration;
import java.util.List;
import java.util.function.ObjDoubleConsumer;

/** The way in to the solver. */
public final class Arak {
    private Arak() {}

    /** Analyzes with the default options; see {@link #analyze(SparseMatrix, Options)}. */
    public static Analysis analyze(SparseMatrix a) {
        return analyze(a, Options.defaults());
    }

    /**
     * Orders a square matrix and plans its factorization. The values guide the choice of method, scaling and matching,
     * so typical ones give the fastest plan; the plan is right for any values in the same pattern.
     *
     * @throws IllegalArgumentException if the matrix is not square, or does not suit the options
     * @throws java.io.UncheckedIOException if a model file cannot be read
     */
    public static Analysis analyze(SparseMatrix a, Options options) {
        return new Analysis(a, Border.NONE, options);
    }

    /**
     * Plans the Schur complement of a square matrix on some of its unknowns. It is computed on the CPU.
     *
     * @param keptUnknowns in the order that the complement's rows and columns are to have
     * @throws IllegalArgumentException if an unknown is out of range or repeated, the precision is not double, or as for
     *     {@link #analyze(SparseMatrix, Options)}
     */
    public static SchurAnalysis analyzeSchur(SparseMatrix a, int[] keptUnknowns, Options options) {
        return new SchurAnalysis(a, keptUnknowns, options);
    }

    /**
     * Measures this machine, which should be otherwise idle, and fits its cost models and execution plans. Nothing is
     * stored until {@link Calibration#save()}.
     *
     * @param options of which the threads, the devices and the cache directory matter
     * @param effort about how long to measure the CPU, where 40 seconds is ample and less than 10 gives rough models; each device
     *     takes up to half as long again, and the building of its kernels
     * @param progress is told what is being measured, and the share of the work that is done
     */
    public static Calibration calibrate(Options options, Duration effort, ObjDoubleConsumer<String> progress) {
        return new Calibration(options, effort, progress);
    }

    /**
     * Lists this machine's OpenCL devices.
     *
     * @throws DeviceException with the cause, if there is none
     */
    public static List<OpenClDevice> openClDevices() {
        return Devices.describe();
    }

    /**
     * Solves one real system with the default options.
     *
     * @throws SolverException if the matrix is singular, or the solution misses the tolerance
     */
    public static double[] solve(SparseMatrix a, double[] b) {
        try (Factorization factorization = analyze(a).factorize(a)) {
            return factorization.solve(b);
        }
    }
}
