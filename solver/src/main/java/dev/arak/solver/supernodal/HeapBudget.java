package dev.arak.solver.supernodal;

import dev.arak.kernels.Compression;
import dev.arak.kernels.PanelLayout;
import dev.arak.solver.engine.Failure;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.supernodal.plan.FactorPlan;
import java.util.function.IntToDoubleFunction;

/** The heap that it takes to hold a matrix, analyze and factorize it, and solve for one right-hand side. */
final class HeapBudget {
    /** The objects of a panel. */
    private static final long BYTES_PER_PANEL = 400;

    /** Permutations, scalings and the vectors of refinement, for each plane of the numbers. */
    private static final long BYTES_PER_UNKNOWN = 130;

    /** The further vectors that an approximate factor's iteration typically holds. */
    private static final long KRYLOV_BYTES_PER_UNKNOWN = 160;

    /** The graphs of nested dissection, or the triplets of a file, which are gone before the factor comes. */
    private static final long TRANSIENT_BYTES_PER_ENTRY = 100;

    /** The JVM's own objects, and the room that its collector needs to work. */
    private static final long RESERVE = 48 << 20;

    private static final double COLLECTOR_SHARE = 0.1;

    /** Where pivots will be delayed, most panels grow by a few percent, and some by so much that they move. */
    private static final double SLACK_FOR_DELAYS = 0.08;

    private static final double MOVED_BY_DELAYS = 0.2;

    /** The room that each panel is given to grow in. */
    final double slack;

    private final long factorBytes;
    private final long liveBytes;
    private final long factorizing;
    private final long preparing;
    private final long perWorker;
    private final int plannedWorkers;

    HeapBudget(Problem problem, FactorPlan plan, boolean expectsDelays) {
        slack = expectsDelays ? SLACK_FOR_DELAYS : 0;
        PanelLayout layout = plan.structure().layout();
        long planes = problem.type().complex() ? 2 : 1;
        long entries = problem.matrix().storedEntries();
        long matrix = entries * (Integer.BYTES + planes * Double.BYTES);
        long analysis = Integer.BYTES
                * (2 * entries
                        + 2L * layout.rows().length
                        + 3L * plan.structure().updates().size());
        Compression compression = plan.structure().compression();
        IntToDoubleFunction estimated =
                panel -> compression.applies(layout, panel) ? compression.estimatedShare(layout.width(panel)) : 1;
        factorBytes = (long) ((1 + slack) * plan.shape().bytes(estimated));
        long certain = plan.shape().bytes(panel -> compression.applies(layout, panel) ? 0 : 1);
        liveBytes = (long) ((1 + slack) * certain) + matrix + analysis;
        factorizing = factorBytes
                + matrix
                + analysis
                + (problem.approximation().isExact() ? 0 : KRYLOV_BYTES_PER_UNKNOWN * planes * layout.order())
                + (long) (expectsDelays ? MOVED_BY_DELAYS * factorBytes : 0)
                + BYTES_PER_PANEL * layout.panels()
                + BYTES_PER_UNKNOWN * planes * layout.order();
        perWorker = workerBytes(problem, layout);
        plannedWorkers = plan.machine().workers();
        preparing = matrix + TRANSIENT_BYTES_PER_ENTRY * (entries + layout.order());
    }

    /** A map of the rows, packed operands, and for pivoting or compression a few copies of the largest panel. */
    private static long workerBytes(Problem problem, PanelLayout layout) {
        long largest = 0;
        for (int panel = 0;
                (problem.form().pivots() || problem.approximation().lowRank() > 0) && panel < layout.panels();
                panel++) {
            largest = Math.max(largest, (long) layout.width(panel) * layout.height(panel));
        }
        long copies = 4L * largest * problem.form().triangles() * problem.type().bytes();
        return (long) Integer.BYTES * layout.order() + (1 << 20) + copies;
    }

    long heapBytes(int workers) {
        return (long) (Math.max(factorizing + workers * perWorker, preparing) * (1 + COLLECTOR_SHARE)) + RESERVE;
    }

    /** Refuses what cannot fit. What merely might not is tried, since only a collection could tell what is free. */
    void check() {
        long limit = Runtime.getRuntime().maxMemory();
        if (liveBytes > limit) {
            throw tooLarge(factorBytes, heapBytes(plannedWorkers));
        }
    }

    private static Failure tooLarge(long factorBytes, long heapBytes) {
        return Failure.ofMemory(
                "the factor needs " + (factorBytes >> 20) + " MiB, and the whole heap is "
                        + (Runtime.getRuntime().maxMemory() >> 20) + " MiB",
                heapBytes);
    }

    /** The heap ran out after all: to other data, or to delayed pivots. */
    Failure exhausted() {
        long heapBytes = heapBytes(plannedWorkers);
        long limit = Runtime.getRuntime().maxMemory();
        return Failure.ofMemory(
                "the heap of " + (limit >> 20) + " MiB ran out while making a factor of " + (factorBytes >> 20)
                        + " MiB or more",
                heapBytes > limit ? heapBytes : limit + heapBytes);
    }

    /** Refuses a stored factor that cannot fit. */
    static void admit(long factorBytes) {
        long limit = Runtime.getRuntime().maxMemory();
        if (factorBytes > limit) {
            throw tooLarge(factorBytes, (long) ((double) factorBytes * (1 + COLLECTOR_SHARE)) + limit);
        }
    }
}
