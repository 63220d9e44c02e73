package dev.arak.solver.analysis;

import dev.arak.ordering.Graph;
import dev.arak.solver.symbolic.EliminationTree;
import dev.arak.threads.Workers;

/** What an order has to obey, beside keeping the factor sparse. */
public interface Constraint {
    Constraint NONE = new Constraint() {};

    /** Like every constraint, it leads to one factor in panels, with no block triangular form. */
    Constraint PANELS = new Constraint() {};

    /** The graph that an ordering should see. */
    default Graph isolated(Graph graph) {
        return graph;
    }

    /** The graph that is eliminated. */
    default Graph joined(Graph graph) {
        return graph;
    }

    /** The tree of the order that obeys, made from one that need not. */
    default EliminationTree tree(Graph joined, int[] order, Workers workers) {
        return new EliminationTree(joined, order, order.length, workers);
    }
}
