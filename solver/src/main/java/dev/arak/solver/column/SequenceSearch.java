package dev.arak.solver.column;

import dev.arak.kernels.PivotException;
import dev.arak.scheduler.Runner;
import dev.arak.solver.engine.Attempt;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.memory.Reservation;
import dev.arak.solver.symbolic.Permutations;

/** Finds pivots that pass the threshold, and the patterns that come with them. */
abstract class SequenceSearch {
    private static final int PIVOTS_BETWEEN_LOOKS = 64;

    /** What the pivot sequence and its refactorization plan take for each entry. */
    private static final int BYTES_TO_FINISH = 20;

    final Attempt attempt;
    final int order;
    final int[] blockStarts;
    final double threshold;
    final Pivots pivots;
    final Arrangement rows;
    final Arrangement columns;

    /** The entries that the outline gives each triangle. */
    final int capacity;

    /** The pivots so far. */
    int done;

    private final Reservation memory;
    private long accounted;

    /** An order of indices that changes by exchanges. */
    @SuppressWarnings("ArrayRecordComponent")
    record Arrangement(int[] order, int[] position) {
        Arrangement(int[] planned) {
            this(planned.clone(), Permutations.inverse(planned));
        }

        void bring(int index, int to) {
            int displaced = order[to];
            order[position[index]] = displaced;
            position[displaced] = position[index];
            order[to] = index;
            position[index] = to;
        }
    }

    SequenceSearch(Attempt attempt, Outline outline, int[] blockStarts, Reservation memory) {
        this.attempt = attempt;
        this.blockStarts = blockStarts;
        this.memory = memory;
        Problem problem = attempt.problem();
        order = problem.matrix().rows();
        threshold = attempt.rule().threshold();
        pivots = new Pivots(order, problem, !problem.isGeneral());
        capacity = Footprint.requireIndexable(outline.nonzeros());
        columns = new Arrangement(outline.columnOrder());
        rows = problem.isGeneral() ? new Arrangement(outline.rowOrder()) : columns;
        accounted = 2L * capacity;
        long yetToCome = Footprint.workingBytes(problem, capacity);
        memory.follow(() -> yetToCome);
    }

    /** @throws PivotException with the unknown that has no pivot */
    abstract PivotSequence run();

    /** Holds the entries of both triangles against the room that the factor has. */
    void hold(int step, long entries) {
        if (entries > accounted) {
            memory.grow((entries - accounted) * Footprint.bytesPerEntry(attempt.problem()) / 2);
            accounted = entries;
        }
        if (step % PIVOTS_BETWEEN_LOOKS == 0) {
            Runner.checkCancelled();
        }
    }

    /** The true size is known now, and replaces what the plan reserved. */
    void settle(long entries) {
        memory.follow(() -> 0);
        Heap.admit(BYTES_TO_FINISH * entries, "the factorization");
    }
}
