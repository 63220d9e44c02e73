package dev.arak.solver.analysis;

import dev.arak.Ordering;
import dev.arak.matrix.SparseMatrix;
import dev.arak.ordering.Graph;
import dev.arak.ordering.MinimumDegree;
import dev.arak.ordering.NestedDissection;
import dev.arak.solver.engine.Elimination;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.machine.Log;
import dev.arak.solver.supernodal.SupernodalEngine;
import dev.arak.solver.symbolic.EliminationTree;
import dev.arak.solver.symbolic.PairedGraphs;
import dev.arak.solver.symbolic.Patterns;
import dev.arak.solver.symbolic.Permutations;
import java.util.function.Function;

/** The order in which equations and unknowns are eliminated. */
final class EliminationOrder {
    /** What nested dissection takes on one core for each edge and level of the recursion. */
    private static final double DISSECTION_SECONDS_PER_EDGE = 5e-8;

    /** The share of the operations that nested dissection typically saves where it is worth trying. */
    private static final double DISSECTION_GAIN = 0.6;

    /** A graph is taken for a mesh from this many vertices on, if no degree is many times the mean. */
    private static final int LARGE_MESH = 50_000;

    private static final double LEAST_MESH_DEGREE = 3.9;
    private static final double MOST_MESH_SPREAD = 10;

    /** Dissection has won if its operations are within this many times the cube of its longest column: not so on a band. */
    private static final double TOP_HEAVY = 40;

    private EliminationOrder() {}

    /**
     * Finds the block triangular form and the ordering.
     *
     * @param plain the graph of the problem's matrix
     */
    static Elimination of(Problem problem, Graph plain, Pairing pairing, Constraint constraint, Settings settings) {
        SparseMatrix a = problem.matrix();
        double secondsPerFlop = SupernodalEngine.secondsPerFlop(problem, settings);
        int[] rows = pairing.rows();
        int[] partners = pairing.partners();
        // The natural order is followed as it is. A given one is kept within each block, which adds no fill.
        boolean natural = settings.options().ordering() == Ordering.NATURAL
                && settings.options().permutation().isEmpty();
        if (problem.isGeneral() && constraint.equals(Constraint.NONE) && !natural) {
            int[] equations = rows != null ? rows : Permutations.identity(a.rows());
            StrongComponents form = new StrongComponents(a, Permutations.inverse(equations));
            int coupling = form.coupling();
            if (coupling > 0) {
                Log.debug("blocks: %d on the diagonal, with %d entries above them", form.blocks, coupling);
                Graph graph = form.graph();
                Ordered ordered = order(
                        graph, order -> new EliminationTree(graph, form.grouped(order)), settings, secondsPerFlop);
                return new Elimination(
                        ordered.ordering(),
                        graph,
                        ordered.tree(),
                        equations,
                        form.blockStarts(),
                        coupling,
                        pairing.weak());
            }
        }
        Graph matched =
                rows != null ? Patterns.graph(a, rows) : partners != null ? PairedGraphs.of(plain, partners) : plain;
        Graph joined = constraint.joined(matched);
        Ordered ordered =
                order(constraint.isolated(matched), order -> constraint.tree(joined, order), settings, secondsPerFlop);
        return new Elimination(
                ordered.ordering(), joined, ordered.tree(), rows, new int[] {0, a.rows()}, 0, pairing.weak());
    }

    private record Ordered(Ordering ordering, EliminationTree tree) {}

    private static Ordered order(
            Graph graph, Function<int[], EliminationTree> trees, Settings settings, double secondsPerFlop) {
        Ordering asked = settings.options().ordering();
        if (asked != Ordering.AUTO) {
            Log.debug("ordering: %s, as asked", asked);
            return order(graph, trees, asked, settings);
        }
        Ordered dissected = isLargeMesh(graph) ? order(graph, trees, Ordering.NESTED_DISSECTION, settings) : null;
        if (dissected != null
                && dissected.tree().flops()
                        <= TOP_HEAVY * Math.pow(dissected.tree().longestColumn(), 3)) {
            Log.debug("ordering: NESTED_DISSECTION, since the graph is a large mesh");
            return dissected;
        }
        // Both times are for one core, since the choice changes the bits and so may not depend on the thread count.
        Ordered quick = order(graph, trees, Ordering.MINIMUM_DEGREE, settings);
        double levels = Math.log(graph.size() + 1.0) / Math.log(2);
        double dissectionSeconds = DISSECTION_SECONDS_PER_EDGE * graph.neighbours().length * levels;
        if (dissected == null
                && (settings.options().expectedFactorizations()
                                        * DISSECTION_GAIN
                                        * quick.tree().flops()
                                        * secondsPerFlop
                                <= dissectionSeconds
                        || graph.neighbours().length == 0)) {
            Log.debug(
                    "ordering: MINIMUM_DEGREE, since its %.2g flops cannot repay a dissection",
                    quick.tree().flops());
            return quick;
        }
        dissected = dissected != null ? dissected : order(graph, trees, Ordering.NESTED_DISSECTION, settings);
        Ordered better = dissected.tree().flops() < quick.tree().flops() ? dissected : quick;
        Log.debug(
                "ordering: %s, since dissection gives %.2g flops and minimum degree %.2g",
                better.ordering(), dissected.tree().flops(), quick.tree().flops());
        return better;
    }

    private static Ordered order(
            Graph graph, Function<int[], EliminationTree> trees, Ordering ordering, Settings settings) {

        int[] order = switch (ordering) {
            case NESTED_DISSECTION ->
                NestedDissection.order(
                        graph,
                        Math.min(
                                settings.options().threads(),
                                Runtime.getRuntime().availableProcessors()),
                        settings.executor());
            case MINIMUM_DEGREE -> MinimumDegree.order(graph);
            default -> settings.options().permutation().orElseGet(() -> Permutations.identity(graph.size()));
        };
        return new Ordered(ordering, trees.apply(order));
    }

    private static boolean isLargeMesh(Graph graph) {
        double mean = (double) graph.neighbours().length / graph.size();
        int most = 0;
        for (int vertex = 0; vertex < graph.size(); vertex++) {
            most = Math.max(most, graph.starts()[vertex + 1] - graph.starts()[vertex]);
        }
        return graph.size() >= LARGE_MESH && mean >= LEAST_MESH_DEGREE && most <= MOST_MESH_SPREAD * mean;
    }
}
