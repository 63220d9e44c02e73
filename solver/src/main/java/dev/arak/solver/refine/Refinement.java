package dev.arak.solver.refine;

import dev.arak.kernels.Complex;
import dev.arak.solver.engine.Failure;
import dev.arak.solver.vectors.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Iterative refinement. Plain steps go on while each halves the error. If they stall above the tolerance, a Krylov
 * method with the factor as its preconditioner finds the corrections, for as long as it halves the error in turn.
 */
public final class Refinement {
    private static final int MOST_PLAIN_STEPS = 10;
    private static final int MOST_KRYLOV_CYCLES = 10;

    /** An approximate factor gets plain steps only while each gains this much, and cycles while each gains that much. */
    private static final int PLAIN_GAIN_IF_REPLACEABLE = 100;

    private static final int CYCLE_GAIN_IF_REPLACEABLE = 1000;

    /** How many times larger a changed matrix's solution may be than the factorized one's. */
    private static final double MOST_GROWTH = 1e5;

    private final LinearSystem system;
    private final boolean positiveDefinite;
    private final boolean replaceable;
    private final double tolerance;

    /** @param replaceable whether a better factor is to be had, so that slow progress is not worth going on with */
    public Refinement(LinearSystem system, boolean positiveDefinite, boolean replaceable, double tolerance) {
        this.replaceable = replaceable;
        this.system = system;
        this.positiveDefinite = positiveDefinite;
        this.tolerance = tolerance;
    }

    /** The best solutions found, whether or not they meet the tolerance. */
    public List<Iterate> solve(List<Vector> b) {
        return refine(start(b));
    }

    private List<Iterate> start(List<Vector> b) {
        List<Vector> first = system.solve(b);
        List<Iterate> best = new ArrayList<>();
        for (int column = 0; column < b.size(); column++) {
            best.add(new Iterate(system, b.get(column), first.get(column), tolerance, 0, new double[0]));
        }
        return best;
    }

    private List<Iterate> refine(List<Iterate> best) {
        int[] active = IntStream.range(0, best.size())
                .filter(column -> isOpen(best.get(column)))
                .toArray();
        for (int step = 0; step < MOST_PLAIN_STEPS && active.length > 0; step++) {
            active = plainStep(best, active);
        }
        best.replaceAll(this::rescue);
        return best;
    }

    private static boolean isOpen(Iterate iterate) {
        return iterate.goal() != Iterate.Goal.NONE && Double.isFinite(iterate.error());
    }

    /** Corrects the active columns in one block, and returns those that are worth another step. */
    private int[] plainStep(List<Iterate> best, int[] active) {
        List<Vector> corrections = system.solve(IntStream.of(active)
                .mapToObj(column -> best.get(column).residual)
                .toList());
        IntStream.Builder stillActive = IntStream.builder();
        for (int i = 0; i < active.length; i++) {
            Iterate before = best.get(active[i]);
            Iterate after = corrected(before, corrections.get(i), 1);
            best.set(active[i], after);
            if (after.beats(before, replaceable ? PLAIN_GAIN_IF_REPLACEABLE : 2) && isOpen(after)) {
                stillActive.add(active[i]);
            }
        }
        return stillActive.build().toArray();
    }

    private Iterate rescue(Iterate stalled) {
        Iterate best = stalled;
        for (int cycle = 0; cycle < MOST_KRYLOV_CYCLES && best.goal() != Iterate.Goal.MARGIN && isOpen(best); cycle++) {
            Iterate before = best;
            Krylov krylov = new Krylov(system, before.residual, tolerance / 8 / before.goalsError(), replaceable);
            Vector correction = positiveDefinite ? krylov.conjugateGradients() : krylov.gmres();
            best = corrected(before, correction, krylov.steps());
            if (!best.beats(before, replaceable ? CYCLE_GAIN_IF_REPLACEABLE : 2)) {
                break;
            }
        }
        return best;
    }

    /** The better of the iterate with and without the correction.  */
    private Iterate corrected(Iterate before, Vector correction, int steps) {
        Iterate after = new Iterate(
                system,
                before.b,
                correction.add(Complex.ONE, before.x),
                tolerance,
                before.steps + steps,
                before.history);
        return after.beats(before, 1) ? after : before;
    }

    /**
     * Solves with a matrix that the factor is not of. If that matrix is singular, the iteration drives x up until any residual
     * is small beside it. So an x far larger than the factor's own answer is no solution, whatever its residual.
     *
     * @param shrinkage the factorized matrix's norm over this one's, which explains as much growth
     */
    public List<Iterate> solveNearby(List<Vector> b, double shrinkage) {
        List<Iterate> first = start(b);
        List<Iterate> best = refine(new ArrayList<>(first));
        for (int column = 0; column < b.size(); column++) {
            Iterate found = best.get(column);
            Iterate own = first.get(column);
            double most = MOST_GROWTH * Math.max(1, shrinkage);
            if (found.size > most * own.size || found.scaledSize > most * own.scaledSize) {
                throw Failure.inaccurate(
                        "the changed matrix is singular, or much nearer to that than the factorized one; factorize it",
                        Math.max(found.error(), found.relativeResidual));
            }
        }
        return best;
    }
}
