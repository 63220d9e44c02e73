package dev.arak.ordering;

import static dev.arak.ordering.Separator.CUT;
import static dev.arak.ordering.Separator.LEFT;
import static dev.arak.ordering.Separator.RIGHT;

import java.util.function.Consumer;

/** One thread's share of a nested dissection: it divides pieces, with work arrays that it keeps between them. */
final class Dissector implements Consumer<Dissector.Piece> {
    private static final int LEAF_SIZE = 120;
    private static final int ML_SHARE = 128;
    private static final int FLOW_SHARE = 128;
    private static final int TRIES = 3;
    private static final int LS_TRIES = 2;
    private static final int LOW_TRIES = 1;

    /** A range of places in the order, whose vertices are yet to be arranged. */
    record Piece(int from, int to, int depth) {}

    private final Arrangement arrangement;
    private final WorkPool<Piece> pool;
    private final Subgraph subgraph;
    private final LeafOrderer leaves;
    private final LevelSetSearch levelSets;
    private final MultilevelSearch multilevel;
    private final FlowRefiner flow;
    private final Separator best = new Separator();
    private final Separator rival = new Separator();

    Dissector(Arrangement arrangement, Landmarks landmarks, WorkPool<Piece> pool, Cancellation cancellation) {
        MoveRefiner refiner = new MoveRefiner(cancellation);
        this.arrangement = arrangement;
        this.pool = pool;
        this.subgraph = new Subgraph(arrangement, cancellation);
        this.leaves = new LeafOrderer(arrangement, cancellation);
        this.levelSets = new LevelSetSearch(landmarks, refiner);
        this.multilevel = new MultilevelSearch(refiner, cancellation);
        this.flow = new FlowRefiner(cancellation);
    }

    @Override
    public void accept(Piece piece) {
        int size = piece.to - piece.from;
        if (size <= LEAF_SIZE) {
            leaves.order(piece.from, piece.to);
            return;
        }
        subgraph.extract(piece.from, piece.to);
        if (subgraph.components > 1) {
            splitComponents(piece);
            return;
        }
        boolean top = size > arrangement.graph.size / ML_SHARE;
        boolean flows = size > arrangement.graph.size / FLOW_SHARE;
        levelSets.separate(subgraph, top ? LS_TRIES : LOW_TRIES, best);
        if (flows) {
            flow.refine(subgraph.graph, best);
        }
        if (top || !best.isBalanced()) {
            multilevel.separate(subgraph.graph, TRIES, Hashing.mix(piece.from) + size, rival);
            if (flows) {
                flow.refine(subgraph.graph, rival);
            }
            if (rival.cost() < best.cost()) {
                best.copy(rival, size);
            }
        }
        if (best.isBalanced()) {
            split(piece, best);
        } else {
            leaves.order(piece.from, piece.to);
        }
    }

    private void split(Piece piece, Separator separator) {
        int leftEnd = arrange(separator, LEFT, piece.from);
        int rightEnd = arrange(separator, RIGHT, leftEnd);
        arrange(separator, CUT, rightEnd);
        pool.submit(new Piece(leftEnd, rightEnd, piece.depth + 1));
        pool.submit(new Piece(piece.from, leftEnd, piece.depth + 1));
    }

    private int arrange(Separator separator, byte side, int from) {
        int place = from;
        for (int v = 0; v < subgraph.graph.size; v++) {
            if (separator.sides[v] == side) {
                arrangement.put(place++, subgraph.globalOf[v]);
            }
        }
        return place;
    }

    /** Each component becomes a piece, but small ones share a leaf. */
    private void splitComponents(Piece piece) {
        for (int v = 0; v < subgraph.graph.size; v++) {
            arrangement.put(piece.from + v, subgraph.globalOf[v]);
        }
        int[] ends = subgraph.componentEnds;
        for (int k = 0, start = 0; k < subgraph.components; k++) {
            if (k + 1 == subgraph.components || ends[k + 1] - start > LEAF_SIZE) {
                pool.submit(new Piece(piece.from + start, piece.from + ends[k], piece.depth));
                start = ends[k];
            }
        }
    }
}
