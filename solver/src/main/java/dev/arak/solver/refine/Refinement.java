package dev.arak.solver.refine;

import dev.arak.kernels.Complex;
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

    private final LinearSystem system;
    private final boolean positiveDefinite;
    private final boolean replaceable;
    private final double tolerance;

    /** Refinement aims well inside the tolerance, so that the verdict does not hang on how a residual was rounded. */
    private final double aim;

    /** @param replaceable whether a better factor is to be had, so that slow progress is not worth going on with */
    public Refinement(LinearSystem system, boolean positiveDefinite, boolean replaceable, double tolerance) {
        this.replaceable = replaceable;
        this.system = system;
        this.positiveDefinite = positiveDefinite;
        this.tolerance = tolerance;
        aim = tolerance / 8;
    }

    /** The best solutions found, whether or not they meet the tolerance. */
    public List<Iterate> solve(List<Vector> b) {
        List<Vector> first = system.solve(b);
        List<Iterate> best = new ArrayList<>();
        for (int column = 0; column < b.size(); column++) {
            best.add(new Iterate(system, b.get(column), first.get(column), 0, new double[0]));
        }
        int[] active = IntStream.range(0, b.size())
                .filter(column -> isOpen(best.get(column)))
                .toArray();
        for (int step = 0; step < MOST_PLAIN_STEPS && active.length > 0; step++) {
            active = plainStep(best, active);
        }
        best.replaceAll(this::rescue);
        return best;
    }

    private boolean isOpen(Iterate iterate) {
        return iterate.error > aim && Double.isFinite(iterate.error);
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
            if (after.error <= before.error / (replaceable ? PLAIN_GAIN_IF_REPLACEABLE : 2) && isOpen(after)) {
                stillActive.add(active[i]);
            }
        }
        return stillActive.build().toArray();
    }

    private Iterate rescue(Iterate stalled) {
        Iterate best = stalled;
        for (int cycle = 0; cycle < MOST_KRYLOV_CYCLES && best.error > tolerance && isOpen(best); cycle++) {
            Iterate before = best;
            Krylov krylov = new Krylov(system, before.residual, aim / before.error, replaceable);
            Vector correction = positiveDefinite ? krylov.conjugateGradients() : krylov.gmres();
            best = corrected(before, correction, krylov.steps());
            if (best.error > before.error / (replaceable ? CYCLE_GAIN_IF_REPLACEABLE : 2)) {
                break;
            }
        }
        return best;
    }

    /** The better of the iterate with and without the correction. One that meets the tolerance beats one that fails. */
    private Iterate corrected(Iterate before, Vector correction, int steps) {
        Iterate after = new Iterate(
                system, before.b, correction.add(Complex.ONE, before.x), before.steps + steps, before.history);
        boolean passes = after.backwardError <= tolerance;
        boolean better = passes == before.backwardError <= tolerance ? after.error < before.error : passes;
        return better ? after : before;
    }
}
