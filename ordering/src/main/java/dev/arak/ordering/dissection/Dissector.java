package dev.arak.ordering.dissection;

import static dev.arak.ordering.separator.Separator.CUT;
import static dev.arak.ordering.separator.Separator.LEFT;
import static dev.arak.ordering.separator.Separator.RIGHT;

import dev.arak.ordering.degree.LeafOrderer;
import dev.arak.ordering.graph.Arrangement;
import dev.arak.ordering.graph.Subgraph;
import dev.arak.ordering.graph.WeightedGraph;
import dev.arak.ordering.separator.FlowRefiner;
import dev.arak.ordering.separator.LevelSetSearch;
import dev.arak.ordering.separator.MoveRefiner;
import dev.arak.ordering.separator.MultilevelSearch;
import dev.arak.ordering.separator.PseudoCoordinates;
import dev.arak.ordering.separator.Separator;
import dev.arak.ordering.separator.Surveyor;
import dev.arak.ordering.support.Cancellation;
import dev.arak.ordering.support.Hashing;

/**
 * One thread's share of a nested dissection: it divides pieces, with work arrays that it keeps between them.
 *
 * <p>Level sets are cheap, and every piece tries them. The costly methods are for the large pieces, which decide most
 * of the operations, and only as long as they paid in the parent. No choice depends on the thread or on its past.
 */
final class Dissector {
    private static final int LEAF_SIZE = 400;

    /** A piece with less than this share of its component gets no costly method, unless level sets fail on it. */
    private static final double MINOR_SHARE = 0.02;
    /** A piece with more than this share gets several multilevel tries, even if level sets won narrowly before. */
    private static final double MAJOR_SHARE = 0.08;
    /** A piece with more than this share tries flow even if its parent did not. */
    private static final double FLOW_SHARE = 0.4;

    private static final int MAJOR_TRIES = 2;

    /** A graph with a higher mean degree is no lattice with diagonal planes, and will need the multilevel search. */
    private static final int LATTICE_DEGREE = 12;
    /** Up to this ratio of its cost to the level set's, the multilevel search is a rival. */
    private static final double RIVAL_RATIO = 1.3;
    /** Up to this ratio it is the clear winner. */
    private static final double WINNER_RATIO = 0.97;
    /** Flow pays if it brings the cost below this ratio. */
    private static final double FLOW_RATIO = 0.99;

    private final Arrangement arrangement;
    private final WorkPool<Dissector> pool;
    private final Subgraph subgraph;
    private final LeafOrderer leaves;
    private final Surveyor surveyor;
    private final LevelSetSearch levelSets;
    private final MultilevelSearch multilevel;
    private final FlowRefiner flow;
    private final Separator byLevelSet = new Separator();
    private final Separator byMultilevel = new Separator();

    Dissector(
            Arrangement arrangement,
            PseudoCoordinates coordinates,
            WorkPool<Dissector> pool,
            Cancellation cancellation) {
        MoveRefiner refiner = new MoveRefiner(cancellation);
        this.arrangement = arrangement;
        this.pool = pool;
        this.subgraph = new Subgraph(arrangement, cancellation);
        this.leaves = new LeafOrderer(arrangement, cancellation);
        this.surveyor = new Surveyor(subgraph, coordinates, cancellation);
        this.levelSets = new LevelSetSearch(subgraph, coordinates, arrangement.graph.size, refiner);
        this.multilevel = new MultilevelSearch(refiner, cancellation);
        this.flow = new FlowRefiner(cancellation);
    }

    /** Orders a piece, or places a separator at its end and submits what remains. */
    void dissect(Piece piece) {
        if (piece.size() <= LEAF_SIZE) {
            leaves.order(piece.from(), piece.to());
            return;
        }
        subgraph.extract(piece.from(), piece.to());
        if (subgraph.components > 1) {
            splitComponents(piece);
        } else {
            bisect(piece);
        }
    }

    private void bisect(Piece piece) {
        double share = piece.share();
        double ratio = search(piece, share);
        Separator best = ratio < 1 ? byMultilevel : byLevelSet;
        if (!best.isUsable()) {
            leaves.order(piece.from(), piece.to());
            return;
        }
        double searchedCost = best.cost();
        // Where level sets far outdo the multilevel search they are flat already, and flow gains nothing.
        if (share > MINOR_SHARE && (piece.flowPays() || (share > FLOW_SHARE && ratio < RIVAL_RATIO))) {
            flow.refine(subgraph.graph, best);
        }
        boolean flowPays = best.cost() < FLOW_RATIO * searchedCost;
        int wins = piece.multilevelWins();
        if (best == byMultilevel) {
            surveyor.fromSeparator(best, wins++);
        }

        int leftEnd = arrange(best, LEFT, piece.from());
        int rightEnd = arrange(best, RIGHT, leftEnd);
        arrange(best, CUT, rightEnd);
        int rootSize = piece.isRoot() ? piece.size() : piece.rootSize();
        Piece left = new Piece(piece.from(), leftEnd, rootSize, wins, ratio, flowPays);
        submit(left.withRange(leftEnd, rightEnd));
        submit(left);
    }

    /** Runs the searches, and gives the ratio of the multilevel one's cost to the level set's, or infinity. */
    private double search(Piece piece, double share) {
        WeightedGraph graph = subgraph.graph;
        int seed = Hashing.mix(piece.from()) + piece.size();
        boolean major = share > MAJOR_SHARE;
        int tries = major ? MAJOR_TRIES : 1;
        boolean mayBeLattice = graph.arcs() <= LATTICE_DEGREE * (long) graph.size;
        if (piece.isRoot() && (!mayBeLattice || pool.threads() > 2)) {
            // With threads to spare, the multilevel search begins before it is known to be needed.
            boolean[] isFlat = {false};
            Runnable fromLandmarks = () -> {
                surveyor.fromLandmarks();
                isFlat[0] = levelSets.separate(byLevelSet);
            };
            pool.runBoth(this, fromLandmarks, worker -> worker.multilevel.separate(graph, tries, seed, byMultilevel));
            if (mayBeLattice && isFlat[0]) {
                return Double.POSITIVE_INFINITY;
            }
        } else if (piece.isRoot()) {
            surveyor.fromLandmarks();
            if (levelSets.separate(byLevelSet)) {
                return Double.POSITIVE_INFINITY;
            }
            multilevel.separate(graph, tries, seed, byMultilevel);
        } else if (share > MINOR_SHARE && piece.multilevelRatio() < (major ? RIVAL_RATIO : WINNER_RATIO)) {
            pool.runBoth(
                    this,
                    () -> levelSets.separate(byLevelSet),
                    worker -> worker.multilevel.separate(graph, tries, seed, byMultilevel));
        } else {
            levelSets.separate(byLevelSet);
            if (byLevelSet.isUsable()) {
                return Double.POSITIVE_INFINITY;
            }
            multilevel.separate(graph, tries, seed, byMultilevel);
        }
        return byMultilevel.cost() / byLevelSet.cost();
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
            arrangement.put(piece.from() + v, subgraph.globalOf[v]);
        }
        int[] ends = subgraph.componentEnds;
        for (int k = 0, start = 0; k < subgraph.components; k++) {
            if (k + 1 == subgraph.components || ends[k + 1] - start > LEAF_SIZE) {
                submit(piece.withRange(piece.from() + start, piece.from() + ends[k]));
                start = ends[k];
            }
        }
    }

    private void submit(Piece piece) {
        pool.submit(worker -> worker.dissect(piece));
    }
}
