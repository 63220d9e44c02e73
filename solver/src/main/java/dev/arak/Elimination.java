package dev.arak;

import dev.arak.matrix.SparseMatrix;
import dev.arak.ordering.Graph;
import dev.arak.ordering.MinimumDegree;
import dev.arak.ordering.NestedDissection;
import dev.arak.solver.plan.Prices;
import dev.arak.solver.scaling.Balance;
import dev.arak.solver.symbolic.EliminationTree;
import dev.arak.solver.symbolic.PairedGraphs;
import dev.arak.solver.symbolic.Patterns;
import dev.arak.solver.symbolic.Permutations;
import dev.arak.solver.symbolic.Structure;
import org.jspecify.annotations.Nullable;

/** The order in which equations and unknowns are eliminated, and the panels that it leads to. */
final class Elimination {
    /** What nested dissection takes on one core for each edge and level of the recursion. */
    private static final double DISSECTION_SECONDS_PER_EDGE = 5e-8;

    /** The share of the operations that nested dissection typically saves where it is worth trying. */
    private static final double DISSECTION_GAIN = 0.6;

    /** With no more of the diagonal weak, delaying those pivots costs less than the fill of a matching. */
    private static final double TOLERABLE_WEAK_SHARE = 0.3;

    /** A row permutation has no symmetry to destroy in a pattern with less of it than this. */
    private static final double NEARLY_SYMMETRIC = 0.8;

    final Ordering ordering;
    final Structure structure;

    /** The equation in each row of the factor; the structure's order gives the unknown in each column. */
    final int[] rowOrder;

    /** Whether the rows have an order of their own, which only LU can follow. */
    final boolean permutesRows;

    final long nonzeros;
    final double flops;

    /** @param balance of the problem's values, if its form pivots */
    Elimination(Problem problem, @Nullable Balance balance, Options options, Prices prices) {
        SparseMatrix a = problem.matrix();
        int[] rows = Permutations.identity(a.rows());
        Graph graph = Patterns.graph(a, rows);
        boolean matches = balance != null && wantsMatching(problem, balance.weakDiagonalShare(a), graph, options);
        if (balance != null && matches) {
            rows = problem.isGeneral() ? balance.rowOrder() : rows;
            graph = problem.isGeneral() ? Patterns.graph(a, rows) : PairedGraphs.of(graph, balance.partners());
        }
        permutesRows = matches && problem.isGeneral();
        Ordered ordered = order(graph, options, prices);
        ordering = ordered.ordering();
        nonzeros = ordered.tree().nonzeros();
        flops = ordered.tree().flops();
        structure = Structure.of(
                graph,
                ordered.tree(),
                prices,
                Math.min(options.widestPanel, problem.type().widestPanel()));
        rowOrder = permutesRows ? Permutations.gather(rows, structure.order()) : structure.order();
    }

    private static boolean wantsMatching(Problem problem, double weakShare, Graph graph, Options options) {
        if (weakShare == 0 || options.matching == Matching.OFF) {
            return false;
        }
        if (options.matching == Matching.ON || options.staticPivoting || weakShare > TOLERABLE_WEAK_SHARE) {
            return true;
        }
        // An entry whose mirror image is absent gives the graph two arcs, and any other entry one.
        double offDiagonal = problem.matrix().storedEntries() - (1 - weakShare) * graph.size();
        return problem.isGeneral() && 2 - graph.neighbours().length / offDiagonal < NEARLY_SYMMETRIC;
    }

    private record Ordered(Ordering ordering, EliminationTree tree) {}

    private static Ordered order(Graph graph, Options options, Prices prices) {
        if (options.ordering != Ordering.AUTO) {
            return order(graph, options.ordering, options);
        }
        // Both times are for one core, since the choice changes the bits and so may not depend on the thread count.
        Ordered quick = order(graph, Ordering.MINIMUM_DEGREE, options);
        double levels = Math.log(graph.size() + 1.0) / Math.log(2);
        double dissectionSeconds = DISSECTION_SECONDS_PER_EDGE * graph.neighbours().length * levels;
        if (DISSECTION_GAIN * quick.tree().flops() * prices.secondsPerFlop() <= dissectionSeconds
                || graph.neighbours().length == 0) {
            return quick;
        }
        Ordered dissected = order(graph, Ordering.NESTED_DISSECTION, options);
        return dissected.tree().flops() < quick.tree().flops() ? dissected : quick;
    }

    private static Ordered order(Graph graph, Ordering ordering, Options options) {
        int[] order = switch (ordering) {
            case NESTED_DISSECTION ->
                NestedDissection.order(
                        graph, Math.min(options.threads, Runtime.getRuntime().availableProcessors()));
            case MINIMUM_DEGREE -> MinimumDegree.order(graph);
            default -> options.permutation != null ? options.permutation : Permutations.identity(graph.size());
        };
        return new Ordered(ordering, new EliminationTree(graph, order));
    }
}
