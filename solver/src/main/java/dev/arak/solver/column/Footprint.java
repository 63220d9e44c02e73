package dev.arak.solver.column;

import dev.arak.InsufficientMemoryException;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.memory.Heap;

/** The memory of a factor by columns, from the entries that an outline gives L. */
public final class Footprint {
    private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

    /** Permutations, scalings and the vectors of refinement, for each plane of the numbers. */
    private static final long BYTES_PER_UNKNOWN = 110;

    /** The graphs of an ordering, or the triplets of a file, which are gone before the factor comes. */
    private static final long TRANSIENT_BYTES_PER_ENTRY = 100;

    private Footprint() {}

    public static int requireIndexable(long entries) {
        if (entries > LONGEST_ARRAY) {
            throw new InsufficientMemoryException(
                    "the column engine holds at most " + LONGEST_ARRAY + " entries; use the supernodal one",
                    16 * entries);
        }
        return (int) entries;
    }

    public static long bytesPerEntry(Problem problem) {
        return (problem.type().bytes() + 2L * Integer.BYTES) * problem.form().triangles();
    }

    public static long factorBytes(Problem problem, long nonzeros) {
        long order = problem.matrix().rows();
        return bytesPerEntry(problem) * (nonzeros - order) + 3L * problem.type().bytes() * order;
    }

    /** With the refactorization plan, and the scratch space of a refactorization. */
    public static long workingBytes(Problem problem, long nonzeros) {
        long order = problem.matrix().rows();
        return factorBytes(problem, nonzeros)
                + (problem.type().bytes() + 16L) * (nonzeros - order)
                + (problem.type().bytes() + 24L) * order
                + 8L * problem.matrix().storedEntries();
    }

    /** Two linked triangles, the matrix by rows, and the vectors of two lines and of the pivots. */
    public static long searchBytes(Problem problem, long nonzeros) {
        long number = problem.type().bytes();
        return 2 * (number + 12) * nonzeros
                + 2 * (number + 4) * problem.matrix().storedEntries()
                + (6 * number + 60) * problem.matrix().rows();
    }

    /** The heap that it takes to hold a matrix, analyze and factorize it, and solve for one right-hand side. */
    public static long heapBytes(Problem problem, long nonzeros) {
        long entries = problem.matrix().storedEntries();
        long order = problem.matrix().rows();
        long solving = BYTES_PER_UNKNOWN * order * (problem.type().complex() ? 2 : 1);
        long factorizing = workingBytes(problem, nonzeros)
                + solving
                + (problem.form().pivots() ? searchBytes(problem, nonzeros) : 0);
        return Heap.toHold(entries * (Integer.BYTES + problem.type().bytes())
                + Math.max(factorizing, TRANSIENT_BYTES_PER_ENTRY * (entries + order)));
    }
}
