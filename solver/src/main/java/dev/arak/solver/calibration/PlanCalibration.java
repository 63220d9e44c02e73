package dev.arak.solver.calibration;

import dev.arak.kernels.Complex;
import dev.arak.kernels.Form;
import dev.arak.kernels.NumberType;
import dev.arak.matrix.SparseMatrix;
import dev.arak.models.internal.ExecutionPlan;
import dev.arak.models.internal.Notes;
import dev.arak.models.internal.PlanTuner;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.machine.Operation;
import dev.arak.solver.machine.Stopwatch;
import dev.arak.solver.refine.Operator;
import dev.arak.solver.supernodal.Side;
import dev.arak.solver.supernodal.Workload;
import dev.arak.solver.symbolic.Permutations;
import dev.arak.solver.vectors.Vector;
import dev.arak.threads.Waiting;
import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Tunes the execution plans on the very loops that the solver runs, and tries them on sizes they have not seen. */
final class PlanCalibration {
    /** Any operation of this size is over before a thread has woken. */
    private static final long SMALLEST = 12_000;

    private static final long LARGEST = 3_000_000;
    private static final int LARGER_SOLVES = 4;
    private static final int UNSEEN_SIZES = 10;
    private static final int TIMINGS = 21;

    /** The two sweeps of a 2D problem read about this many entries for each unknown, times their logarithm. */
    private static final double SWEPT_PER_UNKNOWN = 4.6;

    private final int[] threadCounts;
    private final long largest;

    /** The thread count that is being timed. */
    private int threads = 1;

    private final Loops loops = (operation, size) -> threads;

    PlanCalibration(int cores, double size) {
        threadCounts = IntStream.concat(
                        IntStream.iterate(1, count -> count < cores, count -> 2 * count), IntStream.of(cores))
                .toArray();
        largest = Math.max(10 * SMALLEST, (long) (LARGEST * size));
    }

    /** Notes a plan for each operation, and returns the share of unseen sizes at which they choose well. */
    double tune(Notes notes, Consumer<Operation> starting) {
        SplittableRandom random = new SplittableRandom(1);
        int good = 0;
        for (Operation operation : Operation.values()) {
            starting.accept(operation);
            Runnable small = prepare(operation, SMALLEST, loops);
            Runnable large = prepare(operation, 3 * SMALLEST, loops);
            for (double spent = 0; spent < 0.2; ) {
                threads = threads == 1 ? threadCounts[threadCounts.length - 1] : 1;
                spent += Stopwatch.secondsOf(small) + Stopwatch.secondsOf(large);
            }
            long largest = this.largest * (operation == Operation.SOLVE ? LARGER_SOLVES : 1);
            ExecutionPlan plan = PlanTuner.tune(SMALLEST, largest, size -> time(operation, size));
            notes.put(operation.label(), plan);
            for (int trial = 0; trial < UNSEEN_SIZES; trial++) {
                long size = (long) (SMALLEST
                        * Math.pow((double) largest / SMALLEST, (trial + random.nextDouble()) / UNSEEN_SIZES));
                good += PlanTuner.choosesWell(plan, size, time(operation, size)) ? 1 : 0;
            }
        }
        return (double) good / UNSEEN_SIZES / Operation.values().length;
    }

    /** The thread counts take turns. Each gets its lower quartile: clear of disturbances, yet not a lucky wake-up. */
    private Map<Integer, Double> time(Operation operation, long size) {
        Runnable work = prepare(operation, size, loops);
        double[][] timings = new double[threadCounts.length][TIMINGS];
        for (int timing = 0; timing < TIMINGS * threadCounts.length; timing++) {
            threads = threadCounts[timing % threadCounts.length];
            // In real use the helpers have mostly gone to sleep since the last operation.
            for (long since = System.nanoTime(); System.nanoTime() - since < Waiting.WATCH_NANOS * 3 / 2; ) {
                Thread.onSpinWait();
            }
            timings[timing % threadCounts.length][timing / threadCounts.length] = Stopwatch.secondsOf(work);
        }
        Map<Integer, Double> seconds = new TreeMap<>();
        for (int index = 0; index < threadCounts.length; index++) {
            Arrays.sort(timings[index]);
            seconds.put(threadCounts[index], timings[index][TIMINGS / 4]);
        }
        return seconds;
    }

    static Runnable prepare(Operation operation, long size, Loops loops) {
        return switch (operation) {
            case UPDATE -> {
                Vector x = ones(size, loops);
                Vector y = ones(size, loops);
                yield () -> y.add(Complex.ONE, x);
            }
            case NORM -> ones(size, loops)::normInf;
            case DOT -> {
                Vector x = ones(size, loops);
                Vector y = ones(size, loops);
                yield () -> x.dot(y);
            }
            case PERMUTATION -> {
                int[] order = order((int) size);
                double[] values = ones(size, loops).re;
                Side side = Side.of(order, values);
                yield () -> side.orderedScales(loops);
            }
            case PRODUCT -> {
                SparseMatrix a = matrix(size);
                Operator operator = new Operator(a, false);
                Vector x = ones(a.rows(), loops);
                yield () -> operator.residual(x, x);
            }
            case SOLVE -> solve(size, loops);
        };
    }

    /** Like an ordering, it jumps about but stays in one region for a while. */
    static int[] order(int size) {
        return Permutations.sortedBy(
                IntStream.range(0, size).map(i -> i % 1000 / 16).toArray(), 64);
    }

    static SparseMatrix matrix(long storedEntries) {
        return Workload.grid((int) Math.round(Math.cbrt(storedEntries / 4.0)), 3, false);
    }

    private static Runnable solve(long entries, Loops loops) {
        double unknowns = entries / SWEPT_PER_UNKNOWN / Math.log((double) entries) * Math.log(2);
        Workload workload = new Workload((int) Math.round(Math.sqrt(unknowns)), 2, false);
        Workload.Exercise exercise = workload.analyze(new NumberType(false, false), Form.POTRF, 1, 0, loops);
        return exercise.solver(exercise.factor());
    }

    private static Vector ones(long length, Loops loops) {
        double[] ones = new double[(int) length];
        Arrays.fill(ones, 1);
        return Vector.real(ones, loops);
    }
}
