package dev.arak.ordering.separator;

import static dev.arak.ordering.separator.Separator.CUT;
import static dev.arak.ordering.separator.Separator.RIGHT;

import dev.arak.ordering.graph.WeightedGraph;
import dev.arak.ordering.support.Cancellation;
import dev.arak.ordering.support.Hashing;

/** Finds a separator on a very coarse graph, and refines it at each level on the way back to the fine one. */
public final class MultilevelSearch {
    private static final int COARSEST_SIZE = 100;
    private static final int SEEDS = 4;
    /** Tries share the levels that are costly to build, and compete on a graph this many times smaller. */
    private static final int SHARED_SHRINKAGE = 16;

    private final Coarsener hierarchy;
    private final MoveRefiner refiner;
    private final Separator trial = new Separator();
    private final Separator grown = new Separator();
    private final Separator coarse = new Separator();

    public MultilevelSearch(MoveRefiner refiner, Cancellation cancellation) {
        this.hierarchy = new Coarsener(cancellation);
        this.refiner = refiner;
    }

    public void separate(WeightedGraph graph, int tries, int seed, Separator result) {
        hierarchy.start(graph);
        int shared = hierarchy.coarsen(0, Math.max(2 * COARSEST_SIZE, graph.size / SHARED_SHRINKAGE), seed);
        for (int k = 0; k < tries; k++) {
            int trySeed = Hashing.mix(seed + k);
            int coarsest = hierarchy.coarsen(shared, COARSEST_SIZE, trySeed);
            growBest(hierarchy.graph(coarsest), trySeed, trial);
            uncoarsen(coarsest, shared, trial);
            if (k == 0 || trial.cost() < result.cost()) {
                result.copy(trial, hierarchy.graph(shared).size);
            }
        }
        uncoarsen(shared, 0, result);
    }

    /** Refinement grows the left part greedily from a single vertex, since each move makes the cut less lopsided. */
    private void growBest(WeightedGraph graph, int seed, Separator best) {
        for (int k = 0; k < SEEDS; k++) {
            int origin = Hashing.below(graph.size, seed + k);
            grown.clear(graph.size);
            for (int v = 0; v < graph.size; v++) {
                grown.place(v, v == origin ? CUT : RIGHT, graph.weights[v]);
            }
            refiner.refine(graph, grown);
            if (k == 0 || grown.cost() < best.cost()) {
                best.copy(grown, graph.size);
            }
        }
    }

    private void uncoarsen(int from, int to, Separator separator) {
        for (int level = from - 1; level >= to; level--) {
            WeightedGraph fine = hierarchy.graph(level);
            coarse.copy(separator, hierarchy.graph(level + 1).size);
            project(fine, hierarchy.coarseOf(level), separator);
            refiner.refine(fine, separator);
        }
    }

    private void project(WeightedGraph fine, int[] coarseOf, Separator separator) {
        separator.clear(fine.size);
        for (int v = 0; v < fine.size; v++) {
            separator.place(v, coarse.sides[coarseOf[v]], fine.weights[v]);
        }
    }
}
