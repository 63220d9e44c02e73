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
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The order in which equations and unknowns are eliminated. */
final class EliminationOrder {
    /** What nested dissection takes on one core for each edge and level of the recursion. */
    private static final double DISSECTION_SECONDS_PER_EDGE = 5e-8;

    /** The share of the operations that nested dissection typically saves where it is worth trying. */
    private static final double DISSECTION_GAIN = 0.6;

    /** An analysis is made to be used again: dissection has this many factorizations to repay its time. */
    private static final int EXPECTED_FACTORIZATIONS = 20;

    /** With no more of the diagonal weak, delaying those pivots costs less than the fill of a matching. */
    private static final double TOLERABLE_WEAK_SHARE = 0.3;

    /** A row permutation has no symmetry to destroy in a pattern with less of it than this. */
    private static final double NEARLY_SYMMETRIC = 0.8;

    final Ordering ordering;
    final Graph graph;
    final EliminationTree tree;

    /** The equation that goes with each unknown. */
    final int[] rows;

    /** Whether the rows have an order of their own, which only LU can follow. */
    final boolean permutesRows;

    /**
     * @param plain the graph of the problem's matrix
     * @param balance of its values, if its form pivots
     */
    EliminationOrder(
            Problem problem, Graph plain, @Nullable Balance balance, Border border, Options options, Prices prices) {
        SparseMatrix a = problem.matrix();
        int[] identity = Permutations.identity(a.rows());
        Graph matched;
        if (balance == null || !wantsMatching(problem, balance.weakDiagonalShare(), plain, options)) {
            rows = identity;
            matched = plain;
        } else if (problem.isGeneral()) {
            rows = balance.rowOrder();
            matched = Patterns.graph(a, rows);
        } else {
            rows = identity;
            matched = PairedGraphs.of(plain, balance.partners());
        }
        permutesRows = rows != identity;
        Graph joined = border.joined(matched);
        graph = joined;
        Ordered ordered = order(border.isolated(matched), order -> border.tree(joined, order), options, prices);
        ordering = ordered.ordering();
        tree = ordered.tree();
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

    private static Ordered order(Graph graph, Function<int[], EliminationTree> trees, Options options, Prices prices) {
        if (options.ordering != Ordering.AUTO) {
            return order(graph, trees, options.ordering, options);
        }
        // Both times are for one core, since the choice changes the bits and so may not depend on the thread count.
        Ordered quick = order(graph, trees, Ordering.MINIMUM_DEGREE, options);
        double levels = Math.log(graph.size() + 1.0) / Math.log(2);
        double dissectionSeconds = DISSECTION_SECONDS_PER_EDGE * graph.neighbours().length * levels;
        if (EXPECTED_FACTORIZATIONS * DISSECTION_GAIN * quick.tree().flops() * prices.secondsPerFlop()
                        <= dissectionSeconds
                || graph.neighbours().length == 0) {
            return quick;
        }
        Ordered dissected = order(graph, trees, Ordering.NESTED_DISSECTION, options);
        return dissected.tree().flops() < quick.tree().flops() ? dissected : quick;
    }

    private static Ordered order(
            Graph graph, Function<int[], EliminationTree> trees, Ordering ordering, Options options) {
        int[] order = switch (ordering) {
            case NESTED_DISSECTION ->
                NestedDissection.order(
                        graph, Math.min(options.threads, Runtime.getRuntime().availableProcessors()), options.executor);
            case MINIMUM_DEGREE -> MinimumDegree.order(graph);
            default -> options.permutation != null ? options.permutation : Permutations.identity(graph.size());
        };
        return new Ordered(ordering, trees.apply(order));
    }
}
