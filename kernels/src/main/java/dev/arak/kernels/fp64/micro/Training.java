package dev.arak.kernels.fp64.micro;

import static dev.arak.kernels.fp64.micro.Sliver.ROWS;
import static dev.arak.kernels.fp64.micro.Sliver.TILE;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;

/**
 * Gets one kernel's vector loops compiled, once its plain loops have taken long enough to make that worth it. The thread
 * that calls the kernel runs them on a few zeros until the JVM finds them hot, and then now and again, until they keep
 * up with the plain ones. In a JVM that cannot compile them they never do, and the plain loops stay.
 */
@SuppressWarnings("ImmutableEnumChecker") // What the JVM has compiled is one state for all.
enum Training {
    FULL_PRODUCT,
    PART_PRODUCT,
    SCATTER,
    SUBSTITUTION,
    SCALE,
    BOUND,
    FORWARD,
    BACKWARD,
    FORWARD_STREAMS,
    BACKWARD_STREAMS,
    BAND_FORWARD,
    BAND_BACKWARD,
    BAND_MULTIPLE;

    /** Work counts in about the time that plain loops take for one column of a sliver: 5 ns. */
    private static final int WORK_BETWEEN_TRIALS = 100_000;

    /** The first kernel waits for so many times that work. After it, the Vector API is loaded and the others come cheap. */
    private static final int FIRST_WAITS = 60;

    /** HotSpot compiles a method fully after 5,000 calls, or when it is busy after several times as many. */
    private static final int CALLS_IN_A_LESSON = 256;

    private static final int FIRST_LESSONS = 30;
    private static final int LAST_LESSON = 800;

    private static final int CALLS_IN_A_TRIAL = 6;
    private static final int MOST_TRIALS = 20_000;

    /** Loops that allocate their vectors are far slower than this, beside plain ones, and compiled ones never. */
    private static final int SLOWEST_COMPILED = 2;

    private static final long LONGEST_WAIT_NANOS = 5_000_000_000L;

    /** These are read and written with no lock. A stale value costs a few more calls of the plain loops. */
    private boolean done;

    private int workToNextTrial = WORK_BETWEEN_TRIALS;
    private int waits;
    private int trials;

    private final ReentrantLock trainer = new ReentrantLock();

    /** Loaded with the Vector API, which takes longer than many a factorization. */
    private static final class Loaded {
        static final MicroKernels VECTORS = VectorMicroKernels.create();
        static final int GAP = 4 * ROWS * ROWS;
        static final double[] ZEROS = new double[8 * GAP];
        static final int[] ROW_OFFSETS = IntStream.range(0, ROWS)
                .map(row -> row == 2 ? -1 : (row + 1) % ROWS)
                .toArray();
        static final int[] OFFSETS = IntStream.range(0, ROWS).map(k -> k * ROWS).toArray();
    }

    static MicroKernels vectors() {
        return Loaded.VECTORS;
    }

    /** Whether the vector loops are to do a call. If not, its work counts towards their training. */
    boolean isDone(int work) {
        if (!done && (workToNextTrial -= work + 1) < 0) {
            takeTurn();
        }
        return done;
    }

    private void takeTurn() {
        workToNextTrial = trials < MOST_TRIALS ? WORK_BETWEEN_TRIALS : Integer.MAX_VALUE;
        if (waits++ >= FIRST_WAITS || Arrays.stream(values()).anyMatch(kernel -> kernel.done)) {
            train();
        }
    }

    /** Returns when the loops are compiled, or seem never to be, or the thread is interrupted. */
    static void complete(List<Training> kernels) {
        for (long start = System.nanoTime();
                System.nanoTime() - start < LONGEST_WAIT_NANOS
                        && !kernels.stream().allMatch(kernel -> kernel.done); ) {
            for (Training kernel : kernels) {
                if (Thread.currentThread().isInterrupted()) {
                    return;
                }
                kernel.train();
            }
            LockSupport.parkNanos(2_000_000);
        }
    }

    private void train() {
        if (!done && trials < MOST_TRIALS && trainer.tryLock()) {
            try {
                if (trials++ < FIRST_LESSONS || (trials < LAST_LESSON && trials % 4 == 0)) {
                    teach(TieredMicroKernels.PLAIN);
                    teach(Loaded.VECTORS);
                }
                // Thrice, since a pause in the plain loops can flatter the others.
                done = IntStream.range(0, 3).allMatch(trial -> keepsUp());
            } finally {
                trainer.unlock();
            }
        }
    }

    private boolean keepsUp() {
        return nanosOf(Loaded.VECTORS) <= SLOWEST_COMPILED * nanosOf(TieredMicroKernels.PLAIN);
    }

    /** Most calls are empty, so that they count but make little garbage. */
    private void teach(MicroKernels kernels) {
        for (int call = 0; call < CALLS_IN_A_LESSON; call++) {
            call(kernels, call % 128 == 0 ? 2 * ROWS : call % 128 == 1 ? 1 : 0, call);
        }
    }

    private long nanosOf(MicroKernels kernels) {
        long start = System.nanoTime();
        for (int call = 0; call < CALLS_IN_A_TRIAL; call++) {
            call(kernels, 1, call);
        }
        return System.nanoTime() - start;
    }

    private void call(MicroKernels kernels, int depth, int call) {
        double[] zeros = Loaded.ZEROS;
        int gap = Loaded.GAP;
        switch (this) {
            case FULL_PRODUCT -> kernels.multiply(kernels.span(), zeros, 0, gap, zeros, 0, depth, zeros, 4 * gap, gap);
            case PART_PRODUCT ->
                kernels.multiply(Math.max(1, kernels.span() - 1), zeros, 0, gap, zeros, 0, depth, zeros, 4 * gap, gap);
            case SCATTER ->
                kernels.scatter(zeros, ROWS, Loaded.ROW_OFFSETS, 0, Loaded.OFFSETS, Math.min(depth, TILE), zeros, gap);
            case SUBSTITUTION -> {
                kernels.substitute(zeros, 0, depth == 0 ? 0 : TILE, zeros, gap, zeros, 0);
                kernels.substitute(zeros, 0, Math.max(1, Math.min(depth, TILE - 1)), zeros, gap, zeros, 0);
            }
            case SCALE -> kernels.scale(zeros, gap, depth, zeros);
            case BOUND -> kernels.isBounded(zeros, 0, depth, call % 64 == 1 ? -1 : 1);
            case FORWARD -> kernels.subtractProduct(zeros, 0, depth, zeros, zeros, gap);
            case BACKWARD -> kernels.addTransposedProduct(zeros, 0, depth, zeros, gap, zeros);
            case FORWARD_STREAMS -> kernels.subtractProducts(zeros, 0, gap, depth, zeros, zeros, 4 * gap, ROWS);
            case BACKWARD_STREAMS -> kernels.addTransposedProducts(zeros, 0, gap, depth, zeros, 4 * gap, ROWS, zeros);
            case BAND_FORWARD -> kernels.subtractFromRows(zeros, 0, depth, zeros, 0, zeros, 4 * gap, Loaded.OFFSETS);
            case BAND_BACKWARD -> kernels.addToColumns(zeros, 0, depth, zeros, 0, zeros, 4 * gap, Loaded.OFFSETS);
            case BAND_MULTIPLE -> kernels.addMultiple(1, zeros, 0, 2 * ROWS, zeros, gap, 2 * ROWS, depth);
        }
    }
}
