package dev.arak.solver.symbolic;

/** What a supernode of some shape would cost, with the updates that it makes. */
public interface SupernodeCost {
    double seconds(int width, int below);
}
