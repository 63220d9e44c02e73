package dev.arak.solver.refine;

import dev.arak.InaccurateSolutionException;
import dev.arak.solver.vectors.Column;
import dev.arak.solver.vectors.Vector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;

/**
 * Iterative refinement. Plain steps go on while each halves the error. If they stall above the tolerance, a Krylov
 * method with the factor as its preconditioner finds the corrections, for as long as it halves the error in turn. One object serves one solve at a time, for vectors of one kind, and keeps its memory for the next.
 */
public final class Refinement {
    private static final int MOST_PLAIN_STEPS = 10;
    private static final int MOST_KRYLOV_CYCLES = 10;

    /** An approximate factor gets plain steps only while each gains this much, and cycles while each gains that much. */
    private static final int PLAIN_GAIN_IF_REPLACEABLE = 100;

    private static final int CYCLE_GAIN_IF_REPLACEABLE = 1000;

    /** How many times larger a changed matrix's solution may be than the factorized one's. */
    private static final double MOST_GROWTH = 1e5;

    static final int MOST_ITERATES = 1 + MOST_PLAIN_STEPS + MOST_KRYLOV_CYCLES;

    private final LinearSystem system;
    private final boolean positiveDefinite;
    private final boolean replaceable;
    private final double tolerance;

    /** For each column, the best solution so far and room for a better one. */
    private final List<Iterate> best = new ArrayList<>();

    private final List<Iterate> trials = new ArrayList<>();

    /** The columns of the solve under way. */
    private final List<Column> in = new ArrayList<>();

    private final List<Column> out = new ArrayList<>();
    private final Supplier<List<Column>> solutions;
    private final BitSet active = new BitSet();
    private final Residual sums;
    private List<Vector> sides = List.of();

    /** @param replaceable whether a better factor is to be had, so that slow progress is not worth going on with */
    public Refinement(LinearSystem system, boolean positiveDefinite, boolean replaceable, double tolerance) {
        this.replaceable = replaceable;
        this.system = system;
        this.positiveDefinite = positiveDefinite;
        this.tolerance = tolerance;
        solutions = () -> out;
        sums = system.operator.residuals(system.loops);
    }

    /** The best solutions found, whether or not they meet the tolerance. The next solve overwrites them. */
    public List<Iterate> solve(List<Vector> b) {
        start(b);
        return refine();
    }

    private void start(List<Vector> b) {
        sides = b;
        in.clear();
        out.clear();
        while (best.size() > b.size()) {
            best.remove(best.size() - 1);
        }
        for (int column = 0; column < b.size(); column++) {
            in.add(b.get(column).column);
            out.add(room(best, column).x.column);
        }
        system.solve(in, solutions);
        for (int column = 0; column < b.size(); column++) {
            best.get(column).measure(system, sums, b.get(column), null, 0);
            active.set(column, isOpen(best.get(column)));
        }
    }

    private Iterate room(List<Iterate> iterates, int column) {
        while (iterates.size() <= column) {
            iterates.add(new Iterate(sides.get(column), tolerance));
        }
        return iterates.get(column);
    }

    /** Makes all the room that plain steps for these right-hand sides can need. */
    public void prepare(List<Vector> b) {
        sides = b;
        room(trials, b.size() - 1);
    }

    private List<Iterate> refine() {
        for (int step = 0; step < MOST_PLAIN_STEPS && !active.isEmpty(); step++) {
            plainStep();
        }
        active.clear();
        for (int column = 0; column < best.size(); column++) {
            rescue(column);
        }
        return best;
    }

    private static boolean isOpen(Iterate iterate) {
        return iterate.goal() != Iterate.Goal.NONE && Double.isFinite(iterate.error());
    }

    /** Corrects the active columns in one block, and leaves those active that are worth another step. */
    private void plainStep() {
        in.clear();
        out.clear();
        for (int column = active.nextSetBit(0); column >= 0; column = active.nextSetBit(column + 1)) {
            in.add(best.get(column).residual.column);
            out.add(room(trials, column).x.column);
        }
        system.solve(in, solutions);
        for (int column = active.nextSetBit(0); column >= 0; column = active.nextSetBit(column + 1)) {
            active.set(
                    column,
                    correct(column, 1, replaceable ? PLAIN_GAIN_IF_REPLACEABLE : 2) && isOpen(best.get(column)));
        }
    }

    private void rescue(int column) {
        for (int cycle = 0;
                cycle < MOST_KRYLOV_CYCLES
                        && best.get(column).goal() != Iterate.Goal.MARGIN
                        && isOpen(best.get(column));
                cycle++) {
            Iterate before = best.get(column);
            Krylov krylov = new Krylov(system, before.residual, tolerance / 8 / before.goalsError(), replaceable);
            room(trials, column).x.assign(positiveDefinite ? krylov.conjugateGradients() : krylov.gmres());
            if (!correct(column, krylov.steps(), replaceable ? CYCLE_GAIN_IF_REPLACEABLE : 2)) {
                break;
            }
        }
    }

    /** Keeps the correction that the column's trial holds if it helps at all, and returns whether it gains so much. */
    private boolean correct(int column, int solves, double gain) {
        Iterate before = best.get(column);
        Iterate after = trials.get(column);
        after.x.add(before.x);
        after.measure(system, sums, sides.get(column), before, solves);
        if (after.beats(before, 1)) {
            best.set(column, after);
            trials.set(column, before);
        }
        return after.beats(before, gain);
    }

    /**
     * Solves with a matrix that the factor is not of. If that matrix is singular, the iteration drives x up until any residual
     * is small beside it. So an x far larger than the factor's own answer is no solution, whatever its residual.
     *
     * @param shrinkage the factorized matrix's norm over this one's, which explains as much growth
     */
    public List<Iterate> solveNearby(List<Vector> b, double shrinkage) {
        start(b);
        double[] sizes = best.stream().mapToDouble(own -> own.size).toArray();
        double[] scaledSizes = best.stream().mapToDouble(own -> own.scaledSize).toArray();
        refine();
        for (int column = 0; column < b.size(); column++) {
            Iterate found = best.get(column);

            double most = MOST_GROWTH * Math.max(1, shrinkage);
            if (found.size > most * sizes[column] || found.scaledSize > most * scaledSizes[column]) {
                throw new InaccurateSolutionException(
                        "the changed matrix is singular, or much nearer to that than the factorized one; factorize it",
                        Math.max(found.error(), found.relativeResidual));
            }
        }
        return best;
    }
}
