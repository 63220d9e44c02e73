package dev.arak.solver.symbolic;

import dev.arak.scheduler.IntList;
import dev.arak.threads.Workers;

/**
 * Reorders the columns inside each supernode so that the rows of its descendants fall into few runs, which the updates
 * then move as whole vectors (after Jacquelin, Ng and Peyton). The columns are kept in ordered parts; each row set in
 * turn splits the parts that it cuts, and its shares of two neighbouring parts are put next to each other.
 */
final class PartitionRefinement {
    /** The columns are cut into so many pieces, whatever the threads, and no run is followed from one into the next. */
    private static final int PIECES = 16;

    private static final int FEWEST_ROWS_TO_CUT = 200_000;

    private final int[] cuts;
    private final boolean[] isCut;
    private final int[] columnAt;
    private final int[] place;

    /** A part is named by the place at which it begins. */
    private final int[] partOf;

    private final int[] partEnd;
    private final int[] hits;

    /** Where the next of the set's columns goes in a part that is being split. */
    private final int[] cursor;

    /** The set that last had the column at the end of a part, indexed by the place after it. */
    private final int[] reachedBy;

    private PartitionRefinement(int[] parts, int pieces) {
        int columns = parts[parts.length - 1];
        columnAt = Permutations.identity(columns);
        place = columnAt.clone();
        partOf = Permutations.gather(parts, Patterns.owners(parts));
        partEnd = new int[columns];
        hits = new int[columns];
        cursor = new int[columns];
        reachedBy = new int[columns + 1];
        cuts = new int[pieces + 1];
        isCut = new boolean[columns + 1];
        for (int piece = 0; piece <= pieces; piece++) {
            cuts[piece] = parts[Workers.firstList(parts, piece, pieces)];
            isCut[cuts[piece]] = true;
        }
        for (int part = 0; part + 1 < parts.length; part++) {
            partEnd[parts[part]] = parts[part + 1];
        }
    }

    /** The new order of the columns, each within its first part. Those that no set tells apart stay as they were. */
    static int[] of(Supernodes nodes, int[] parts, RowSets sets, Workers workers) {
        int rows = sets.start()[nodes.count()];
        int pieces = rows < FEWEST_ROWS_TO_CUT ? 1 : PIECES;
        PartitionRefinement refinement = new PartitionRefinement(parts, pieces);
        int[] bySize = Permutations.sortedBy(nodes.below(), nodes.order().length);
        workers.each(
                pieces == 1 ? 0 : 4L * rows,
                pieces,
                (from, to) ->
                        refinement.refineColumns(refinement.cuts[from], refinement.cuts[to], nodes, sets, bySize));
        return Permutations.sortedBy(refinement.partOf, nodes.order().length);
    }

    private void refineColumns(int first, int end, Supernodes nodes, RowSets sets, int[] bySize) {
        IntList touched = new IntList();
        boolean isWhole = end - first == place.length;
        int[] own = new int[isWhole || first == end ? 0 : nodes.below()[bySize[bySize.length - 1]] + 1];
        for (int k = bySize.length - 1; k >= 0 && first < end; k--) {
            int node = bySize[k];
            if (isWhole) {
                refine(sets.rows(), sets.start()[node], sets.start()[node + 1], k + 1, touched);
            } else if (nodes.first()[node + 1] < end) {
                refine(
                        own,
                        0,
                        select(sets.rows(), sets.start()[node], sets.start()[node + 1], first, end, own),
                        k + 1,
                        touched);
            }
        }
    }

    private static int select(int[] rows, int from, int to, int first, int end, int[] into) {
        int count = 0;
        for (int i = from; i < to; i++) {
            into[count] = rows[i];
            count += ((first - 1 - rows[i]) & (rows[i] - end)) >>> 31;
        }
        return count;
    }

    private void refine(int[] rows, int from, int to, int set, IntList touched) {
        touched.clear();
        for (int i = from; i < to; i++) {
            if (hits[partOf[rows[i]]]++ == 0) {
                touched.add(partOf[rows[i]]);
            }
        }
        boolean splits = false;
        for (int k = 0; k < touched.size(); k++) {
            // A part's side depends on that of the part before it, so each run of parts is walked from its start.
            int part = touched.get(k);
            if (isCut[part] || hits[partOf[columnAt[part - 1]]] == 0) {
                do {
                    splits |= chooseSide(part, set);
                    part = partEnd[part];
                } while (!isCut[part] && hits[part] > 0);
            }
        }
        for (int i = from; splits && i < to; i++) {
            int part = partOf[rows[i]];
            if (hits[part] < partEnd[part] - part) {
                move(rows[i], cursor[part]++);
            }
        }
        for (int k = 0; k < touched.size(); k++) {
            split(touched.get(k));
        }
    }

    /** The set's share goes to the front if that continues a run, and otherwise to the back, where it may begin one. */
    private boolean chooseSide(int part, int set) {
        int end = partEnd[part];
        boolean cut = hits[part] < end - part;
        boolean front = cut && !isCut[part] && reachedBy[part] == set;
        cursor[part] = front ? part : end - hits[part];
        reachedBy[end] = front ? 0 : set;
        return cut;
    }

    private void move(int column, int to) {
        int displaced = columnAt[to];
        columnAt[place[column]] = displaced;
        place[displaced] = place[column];
        columnAt[to] = column;
        place[column] = to;
    }

    private void split(int part) {
        int end = partEnd[part];
        if (hits[part] < end - part) {
            int middle = cursor[part] == end ? end - hits[part] : cursor[part];
            partEnd[part] = middle;
            partEnd[middle] = end;
            for (int at = middle; at < end; at++) {
                partOf[columnAt[at]] = middle;
            }
        }
        hits[part] = 0;
    }
}
