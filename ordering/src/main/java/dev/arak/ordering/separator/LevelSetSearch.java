package dev.arak.ordering.separator;

import static dev.arak.ordering.separator.PseudoCoordinates.AXES;
import static dev.arak.ordering.separator.Separator.CUT;
import static dev.arak.ordering.separator.Separator.LEFT;
import static dev.arak.ordering.separator.Separator.RIGHT;

import dev.arak.ordering.graph.Subgraph;
import dev.arak.ordering.graph.WeightedGraph;

/**
 * Finds a separator of a connected subgraph among the level sets of its {@link PseudoCoordinates}. Choosing one reads no
 * edge, and on stencils it finds the diagonal planes that coarsening blurs.
 */
public final class LevelSetSearch {
    /** Refinement leaves the cost of a plane above this ratio. */
    private static final double PLANE_RATIO = 0.99;

    private final Subgraph subgraph;
    private final PseudoCoordinates coordinates;
    private final MoveRefiner refiner;
    /** The weight of each level set, at AXES·level + axis. All zero between searches. */
    private final int[] levelWeights;

    private double bestCost;
    private int bestAxis;
    private int bestLevel;

    public LevelSetSearch(Subgraph subgraph, PseudoCoordinates coordinates, int mostVertices, MoveRefiner refiner) {
        this.subgraph = subgraph;
        this.coordinates = coordinates;
        this.refiner = refiner;
        this.levelWeights = new int[AXES * (Math.min(mostVertices, PseudoCoordinates.GREATEST) + 2)];
    }

    /**
     * Takes the cheapest level set of any axis, and refines it. Tells whether it is a diagonal plane of a lattice,
     * which other methods do not better: moves gain next to nothing on it, and no edge joins two of its vertices.
     */
    public boolean separate(Separator result) {
        weighLevels();
        bestCost = Double.POSITIVE_INFINITY;
        for (int axis = 0; axis < AXES; axis++) {
            rateLevels(axis);
        }
        divide(result);
        refiner.refine(subgraph.graph, result);
        return result.isUsable() && result.cost() > PLANE_RATIO * bestCost && isIndependent(result);
    }

    private boolean isIndependent(Separator separator) {
        WeightedGraph graph = subgraph.graph;
        for (int k = 0; k < separator.cutSize; k++) {
            for (int p = graph.starts[separator.cut[k]]; p < graph.starts[separator.cut[k] + 1]; p++) {
                if (separator.sides[graph.neighbours[p]] == CUT) {
                    return false;
                }
            }
        }
        return true;
    }

    private void weighLevels() {
        for (int v = 0; v < subgraph.graph.size; v++) {
            coordinates.tally(subgraph.globalOf[v], subgraph.graph.weights[v], levelWeights);
        }
    }

    /** The subgraph is connected, so its levels are an unbroken run around that of any vertex. */
    private void rateLevels(int axis) {
        int level = coordinates.get(subgraph.globalOf[0], axis);
        while (level > 0 && levelWeights[AXES * (level - 1) + axis] > 0) {
            level--;
        }
        for (int before = 0; levelWeights[AXES * level + axis] > 0; level++) {
            int weight = levelWeights[AXES * level + axis];
            levelWeights[AXES * level + axis] = 0;
            double cost = Separator.cost(weight, before, subgraph.graph.totalWeight - before - weight);
            if (cost < bestCost) {
                bestCost = cost;
                bestAxis = axis;
                bestLevel = level;
            }
            before += weight;
        }
    }

    private void divide(Separator result) {
        result.clear(subgraph.graph.size);
        for (int v = 0; v < subgraph.graph.size; v++) {
            int level = coordinates.get(subgraph.globalOf[v], bestAxis);
            result.place(v, level < bestLevel ? LEFT : level > bestLevel ? RIGHT : CUT, subgraph.graph.weights[v]);
        }
    }
}
