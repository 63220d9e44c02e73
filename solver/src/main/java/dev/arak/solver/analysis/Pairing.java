package dev.arak.solver.analysis;

import dev.arak.Matching;
import dev.arak.Options;
import dev.arak.ordering.Graph;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.machine.Lazy;
import dev.arak.solver.machine.Log;
import dev.arak.solver.scaling.TransversalScaler;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * All that an order takes from a matrix's values, beside the method.
 *
 * @param weak whether some of the diagonal is weak
 * @param rows for LU, the equation that a matching gives each unknown
 * @param partners for LDLᵀ, each unknown's partner in a 2×2 pivot, or itself
 */
@SuppressWarnings("ArrayRecordComponent")
record Pairing(boolean weak, int @Nullable [] rows, int @Nullable [] partners) {
    static final Pairing NONE = new Pairing(false, null, null);

    /** With no more of the diagonal weak, delaying those pivots costs less than the fill of a matching. */
    static final double TOLERABLE_WEAK_SHARE = 0.3;

    /** A row permutation has no symmetry to destroy in a pattern with less of it than this. */
    private static final double NEARLY_SYMMETRIC = 0.8;

    static Pairing of(Problem problem, TransversalScaler transversal, Lazy<Graph> graph, Options options) {
        double weakShare = transversal.weakDiagonalShare();
        boolean matches = pays(problem, weakShare, graph, options);
        Log.debug("matching: %s, with %.2g%% of the diagonal weak", matches ? "on" : "off", 100 * weakShare);
        return new Pairing(
                weakShare > 0,
                matches && problem.isGeneral() ? transversal.rowOrder() : null,
                matches && !problem.isGeneral() ? transversal.partners() : null);
    }

    private static boolean pays(Problem problem, double weakShare, Lazy<Graph> graph, Options options) {
        if (weakShare == 0 || options.matching() == Matching.OFF) {
            return false;
        }
        if (options.matching() == Matching.ON || options.staticPivoting() || weakShare > TOLERABLE_WEAK_SHARE) {
            return true;
        }
        // An entry whose mirror image is absent gives the graph two arcs, and any other entry one.
        double offDiagonal = problem.matrix().storedEntries()
                - (1 - weakShare) * problem.matrix().rows();
        return problem.isGeneral() && 2 - graph.get().neighbours().length / offDiagonal < NEARLY_SYMMETRIC;
    }

    boolean isMatched() {
        return rows != null || partners != null;
    }

    boolean isSameAs(@Nullable Pairing other) {
        return other != null
                && weak == other.weak
                && Arrays.equals(rows, other.rows)
                && Arrays.equals(partners, other.partners);
    }
}
