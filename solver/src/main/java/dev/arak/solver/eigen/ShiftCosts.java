package dev.arak.solver.eigen;

import static dev.arak.kernels.band.Basis.WIDTH;

import dev.arak.models.Kernel;
import dev.arak.models.KernelCost;
import dev.arak.models.internal.Notation;
import dev.arak.solver.engine.Outline;

/** What a search's parts cost on one core. They decide its bits, so they come from the model as it was before any learning. */
final class ShiftCosts {
    private static final int SIDE = 192;

    /** A new shift takes about so many steps to its first pair. */
    private static final int STEPS_TO_FIRST_PAIR = 14;

    /** The dense eigensolver's scalar operations on a matrix of order 1 take as long as so many of the product kernel's. */
    private static final double DENSE_OPERATIONS = 150;

    private final double operation;
    private final double entry;
    private final double solve;
    private final double factorization;
    private final int rows;

    ShiftCosts(Pencil pencil, Outline outline) {
        KernelCost product =
                pencil.settings.cpu().prior().cost(Notation.arithmetic(false, false), Kernel.GEMM_BLOK_2D2D);
        operation = product.seconds(SIDE, SIDE, SIDE) / (2.0 * SIDE * SIDE * SIDE);
        entry = product.seconds(SIDE, WIDTH, SIDE) / (SIDE * SIDE);
        rows = pencil.rows;
        double entries = (double) outline.nonzeros() * pencil.parts * pencil.parts;
        solve = entry * (2 * entries + 3.0 * pencil.mass.entries());
        factorization = operation * outline.flops() * pencil.parts * pencil.parts + solve;
    }

    /** With so many vectors to be orthogonal to. */
    double step(int vectors) {
        return solve + 2.0 * entry * rows * (vectors + 4 * WIDTH);
    }

    double ritzPairs(int size) {
        return DENSE_OPERATIONS * operation * size * size * size;
    }

    double newShift(int vectors) {
        return factorization + STEPS_TO_FIRST_PAIR * step(vectors);
    }
}
