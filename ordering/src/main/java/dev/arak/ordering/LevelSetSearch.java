package dev.arak.ordering;

import static dev.arak.ordering.Separator.CUT;
import static dev.arak.ordering.Separator.LEFT;
import static dev.arak.ordering.Separator.RIGHT;

import java.util.Arrays;

/**
 * Finds a separator among the level sets of the {@link Landmarks}. That reads no edge, and on stencils it finds the
 * diagonal planes that coarsening blurs.
 */
final class LevelSetSearch {
    private final Landmarks landmarks;
    private final MoveRefiner refiner;
    private final Separator trial = new Separator();
    private final int[] levelWeights = new int[Landmarks.FARTHEST + 1];
    private final int[] bestLevel = new int[Landmarks.COUNT];
    private final double[] bestCost = new double[Landmarks.COUNT];

    LevelSetSearch(Landmarks landmarks, MoveRefiner refiner) {
        this.landmarks = landmarks;
        this.refiner = refiner;
    }

    /** Refines the best level sets of the {@code tries} most promising landmarks, and keeps the best outcome. */
    void separate(Subgraph subgraph, int tries, Separator result) {
        for (int landmark = 0; landmark < Landmarks.COUNT; landmark++) {
            rate(subgraph, landmark);
        }
        for (int k = 0; k < tries; k++) {
            int chosen = 0;
            for (int landmark = 1; landmark < Landmarks.COUNT; landmark++) {
                if (bestCost[landmark] < bestCost[chosen]) {
                    chosen = landmark;
                }
            }
            bestCost[chosen] = Double.POSITIVE_INFINITY;
            divide(subgraph, landmarks.distances(chosen), bestLevel[chosen]);
            refiner.refine(subgraph.graph, trial);
            if (k == 0 || trial.cost() < result.cost()) {
                result.copy(trial, subgraph.graph.size);
            }
        }
    }

    private void rate(Subgraph subgraph, int landmark) {
        WeightedGraph graph = subgraph.graph;
        char[] distances = landmarks.distances(landmark);
        int nearest = Landmarks.FARTHEST;
        int farthest = 0;
        for (int v = 0; v < graph.size; v++) {
            int level = distances[subgraph.globalOf[v]];
            levelWeights[level] += graph.weights[v];
            nearest = Math.min(nearest, level);
            farthest = Math.max(farthest, level);
        }
        bestCost[landmark] = Double.POSITIVE_INFINITY;
        for (int level = nearest, before = 0; level <= farthest; before += levelWeights[level++]) {
            double cost = Separator.cost(levelWeights[level], before, graph.totalWeight - before - levelWeights[level]);
            if (cost < bestCost[landmark]) {
                bestCost[landmark] = cost;
                bestLevel[landmark] = level;
            }
        }
        Arrays.fill(levelWeights, nearest, farthest + 1, 0);
    }

    private void divide(Subgraph subgraph, char[] distances, int cutLevel) {
        trial.clear(subgraph.graph.size);
        for (int v = 0; v < subgraph.graph.size; v++) {
            int level = distances[subgraph.globalOf[v]];
            trial.place(v, level < cutLevel ? LEFT : level > cutLevel ? RIGHT : CUT, subgraph.graph.weights[v]);
        }
    }
}
