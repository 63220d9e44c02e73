package dev.arak.ordering.dissection;

/**
 * A range of places in the order whose vertices are yet to be arranged, with what its ancestors learnt of the graph.
 *
 * @param rootSize the size of the graph's component that holds it, or 0 if no separator encloses it yet
 * @param multilevelWins how many of the enclosing separators the multilevel search found
 * @param multilevelRatio that search's cost over the level set's in the parent; infinite if it did not run there
 * @param flowPays whether refinement by flow gained in the parent
 */
record Piece(int from, int to, int rootSize, int multilevelWins, double multilevelRatio, boolean flowPays) {
    static Piece whole(int size) {
        return new Piece(0, size, 0, 0, 0, false);
    }

    int size() {
        return to - from;
    }

    boolean isRoot() {
        return rootSize == 0;
    }

    /** The share of its component that a connected piece holds. */
    double share() {
        return isRoot() ? 1 : (double) size() / rootSize;
    }

    Piece withRange(int newFrom, int newTo) {
        return new Piece(newFrom, newTo, rootSize, multilevelWins, multilevelRatio, flowPays);
    }
}
