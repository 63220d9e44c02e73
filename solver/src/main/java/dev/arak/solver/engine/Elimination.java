package dev.arak.solver.engine;

import dev.arak.Ordering;
import dev.arak.ordering.Graph;
import dev.arak.solver.symbolic.EliminationTree;
import dev.arak.solver.symbolic.Permutations;
import org.jspecify.annotations.Nullable;

/**
 * An order of elimination, before any engine has laid out a factor for it.
 *
 * @param graph that of the diagonal blocks, with the equations in the places of their unknowns
 * @param rows the equation that goes with each unknown, if only LU can follow the order
 * @param blockStarts where each diagonal block of a block upper triangular form begins in the tree's order, and last
 *     the number of unknowns
 * @param coupling the entries above those blocks
 * @param expectsDelays whether some of the diagonal is weak
 */
@SuppressWarnings("ArrayRecordComponent")
public record Elimination(
        Ordering ordering,
        Graph graph,
        EliminationTree tree,
        int @Nullable [] rows,
        int[] blockStarts,
        int coupling,
        boolean expectsDelays) {
    /** The outline for the tree's order, rearranged in any way that keeps the fill and the blocks */
    public Outline outline(int[] columnOrder) {
        return new Outline(
                ordering,
                rows == null ? columnOrder : Permutations.gather(rows, columnOrder),
                columnOrder,
                rows != null,
                tree.nonzeros() + (coupling + 1) / 2,
                tree.flops());
    }
}
