package dev.arak;

import dev.arak.kernels.Compression;
import dev.arak.solver.plan.Prices;
import dev.arak.solver.symbolic.Permutations;
import dev.arak.solver.symbolic.Structure;

/** The panels that an order leads to. */
final class Elimination {
    final Ordering ordering;
    final Structure structure;

    /** The equation in each row of the factor; the structure's order gives the unknown in each column. */
    final int[] rowOrder;

    /** Whether the rows have an order of their own, which only LU can follow. */
    final boolean permutesRows;

    final long nonzeros;
    final double flops;

    Elimination(EliminationOrder order, Prices prices, int widestPanel, Compression compression) {
        ordering = order.ordering;
        permutesRows = order.permutesRows;
        nonzeros = order.tree.nonzeros();
        flops = order.tree.flops();
        structure = Structure.of(order.graph, order.tree, prices, widestPanel, compression);
        rowOrder = permutesRows ? Permutations.gather(order.rows, structure.order()) : structure.order();
    }
}
