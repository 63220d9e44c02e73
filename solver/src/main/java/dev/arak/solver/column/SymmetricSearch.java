package dev.arak.solver.column;

import dev.arak.kernels.PivotException;
import dev.arak.matrix.SparseMatrix;
import dev.arak.scheduler.IntList;
import dev.arak.solver.engine.Attempt;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.memory.OvergrowthException;
import dev.arak.solver.memory.Reservation;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Threshold pivoting with 1×1 and 2×2 pivots among the unknowns that the plan has reached. Those that find none wait
 * together until the plan reaches a neighbour of theirs, as the delayed columns of a front do.
 */
final class SymmetricSearch extends CroutSearch {
    /** A diagonal entry with no more growth than this is taken without a look at the alternatives. */
    private static final double MODEST_GROWTH = 4;

    private static final double WORK_PER_FLOP = 16;
    private static final long FREE_WORK = 20_000_000;

    private final int[] plannedStep;
    private final SparseAccumulator first;
    private final SparseAccumulator second;
    private final IntList pairs = new IntList();

    /** For each step, the list of the unknowns that wait for it. */
    private final int[] firstWaiting;

    private final int[] nextWaiting;
    private final @Nullable Refusal[] refusals;
    /** Columns that wait long are computed again and again, which crowds the search though it fills nothing. */
    private final long mostWork;

    private int step;
    private int delayed;

    /** Of a column when it last failed: its first neighbour still to be reached, its latest update, and its length. */
    private record Refusal(int neighbour, int update, int entries) {}

    SymmetricSearch(Attempt attempt, Outline outline, int[] blockStarts, Reservation memory) {
        super(attempt, outline, blockStarts, memory);
        plannedStep = columns.position().clone();
        SparseMatrix whole = attempt.problem().matrix().expanded();
        first = newColumn(whole);
        second = newColumn(whole);
        firstWaiting = new int[order];
        nextWaiting = new int[order];
        mostWork = memory.isBounded() ? (long) (WORK_PER_FLOP * outline.flops()) + FREE_WORK : Long.MAX_VALUE;
        refusals = new Refusal[order];
        Arrays.fill(firstWaiting, SparseAccumulator.NONE);
    }

    @Override
    PivotSequence run() {
        IntList candidates = new IntList();
        for (; step < order; step++) {
            candidates.clear();
            candidates.add(columns.order()[step]);
            for (int unknown = firstWaiting[step]; unknown != SparseAccumulator.NONE; unknown = nextWaiting[unknown]) {
                candidates.add(unknown);
            }
            eliminateAmong(candidates);
        }
        int[] paired = pairs.toArray();
        return new PivotSequence(
                columns.order(),
                columns.order(),
                blockStarts,
                lowerPattern(paired),
                TrianglePattern.NONE,
                paired,
                delayed);
    }

    private void eliminateAmong(IntList candidates) {
        int neighbour = offer(candidates, false);
        // With nobody left to wait for, even one whose own column is unchanged may have got a better partner.
        neighbour = neighbour == order ? offer(candidates, true) : neighbour;
        for (int k = 0; k < candidates.size(); k++) {
            int unknown = candidates.get(k);
            if (isOpen(unknown)) {
                if (neighbour == order) {
                    throw new PivotException(unknown);
                }
                nextWaiting[unknown] = firstWaiting[neighbour];
                firstWaiting[neighbour] = unknown;
            }
        }
    }

    /**
     * The candidates come round in turn until a whole round finds no pivot. Returns the step that the others wait for.
     *
     * @param all whether to try again those that have no new neighbour and no new update since they failed
     */
    private int offer(IntList candidates, boolean all) {
        int before;
        int neighbour;
        long waiting;
        do {
            before = done;
            neighbour = order;
            waiting = 0;
            for (int k = 0; k < candidates.size(); k++) {
                int unknown = candidates.get(k);
                Refusal last = refusals[unknown];
                if (isOpen(unknown)
                        && (all || last == null || last.neighbour <= step || last.update != lower.last[unknown])) {
                    last = tryPivot(unknown)
                            ? null
                            : new Refusal(first.firstAfter(step), lower.last[unknown], first.count);
                    refusals[unknown] = last;
                    OvergrowthException.unlessWithin(first.work + second.work, mostWork);
                }
                if (last != null && isOpen(unknown)) {
                    neighbour = Math.min(neighbour, last.neighbour);
                    waiting += last.entries;
                    account(k, waiting);
                }
            }
        } while (done > before && waiting > 0);
        return neighbour;
    }

    private boolean isOpen(int unknown) {
        return columns.position()[unknown] >= done;
    }

    /** Takes the one with the least growth among the candidate, its strongest partner, and the 2×2 pivot of the two. */
    private boolean tryPivot(int unknown) {
        while (isOpen(unknown)) {
            first.load(unknown, done, order);
            double alone = growth(first);
            if (alone > MODEST_GROWTH && !(first.abs(first.largest()) >= Double.MIN_NORMAL)) {
                throw new PivotException(unknown);
            }
            int partner = alone <= Math.min(MODEST_GROWTH, 1 / threshold)
                    ? SparseAccumulator.NONE
                    : first.largest(step + 1, unknown, unknown);
            double other = Double.POSITIVE_INFINITY;
            double together = Double.POSITIVE_INFINITY;
            if (partner != SparseAccumulator.NONE) {
                second.load(partner, done, order);
                other = growth(second);
                together = pairGrowth();
            }
            double least = Math.min(alone, Math.min(other, together));
            if (!(least <= 1 / threshold)) {
                return false;
            }
            if (least == alone) {
                eliminateAlone(first);
            } else if (least == other) {
                eliminateAlone(second);
            } else {
                eliminatePair();
            }
            account(done, 0);
        }
        return true;
    }

    /** The bound that a 1×1 pivot puts on the new entries of L. */
    private static double growth(SparseAccumulator line) {
        double pivot = line.abs(line.own);
        return pivot >= Double.MIN_NORMAL ? line.largestBeside(line.own, line.own) / pivot : Double.POSITIVE_INFINITY;
    }

    private double pairGrowth() {
        pivots.diagonal.set(done, first.sums.re[first.own], first.sums.im(first.own));
        pivots.diagonal.set(done + 1, second.sums.re[second.own], second.sums.im(second.own));
        pivots.below.set(done, first.sums.re[second.own], first.sums.im(second.own));
        if (!pivots.invertPair(done)) {
            return Double.POSITIVE_INFINITY;
        }
        return pivots.pair.growth(
                first.largestBeside(first.own, second.own), second.largestBeside(first.own, second.own));
    }

    private void eliminateAlone(SparseAccumulator line) {
        eliminate(line, line.own);
        close(line, line.own);
    }

    private void eliminatePair() {
        if (!pivots.admitsPair(done)) {
            throw new PivotException(first.own);
        }
        first.unite(second);
        lower.append(done, first, first.own, second.own, 1);
        lower.append(done + 1, second, first.own, second.own, 1);
        for (int one = lower.starts[done], other = lower.starts[done + 1]; other < lower.size; one++, other++) {
            pivots.dividePair(done, lower.values, one, other, true);
        }
        pairs.add(done);
        close(first, second.own);
        close(second, first.own);
    }

    /** To wait for the very next unknown is how a planned pair comes about, and no delay. */
    private void close(SparseAccumulator line, int partner) {
        upper.append(done, line, line.own, partner, pivots.sign);
        columns.bring(line.own, done++);
        delayed += plannedStep[line.own] + 1 < step ? 1 : 0;
    }
}
