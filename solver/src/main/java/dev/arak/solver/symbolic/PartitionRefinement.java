package dev.arak.solver.symbolic;

import dev.arak.scheduler.IntList;

/**
 * Reorders the columns inside each supernode so that the rows of its descendants fall into few runs, which the updates
 * then move as whole vectors (after Jacquelin, Ng and Peyton). The columns are kept in ordered parts; each row set in
 * turn splits the parts that it cuts, and its shares of two neighbouring parts are put next to each other.
 */
final class PartitionRefinement {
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

    private final IntList touched = new IntList();

    private PartitionRefinement(int[] parts) {
        int columns = parts[parts.length - 1];
        columnAt = Permutations.identity(columns);
        place = columnAt.clone();
        partOf = Permutations.gather(parts, Patterns.owners(parts));
        partEnd = new int[columns];
        hits = new int[columns];
        cursor = new int[columns];
        reachedBy = new int[columns + 1];
        for (int part = 0; part + 1 < parts.length; part++) {
            partEnd[parts[part]] = parts[part + 1];
        }
    }

    /** The new order of the columns, each within its first part. Those that no set tells apart stay as they were. */
    static int[] of(Supernodes nodes, int[] parts, RowSets sets) {
        PartitionRefinement refinement = new PartitionRefinement(parts);
        int[] bySize = Permutations.sortedBy(nodes.below(), nodes.order().length);
        for (int k = bySize.length - 1; k >= 0; k--) {
            refinement.refine(sets.rows(), sets.start()[bySize[k]], sets.start()[bySize[k] + 1], k + 1);
        }
        return Permutations.sortedBy(refinement.partOf, nodes.order().length);
    }

    private void refine(int[] rows, int from, int to, int set) {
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
            if (part == 0 || hits[partOf[columnAt[part - 1]]] == 0) {
                for (; part < hits.length && hits[part] > 0; part = partEnd[part]) {
                    splits |= chooseSide(part, set);
                }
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
        boolean front = cut && reachedBy[part] == set;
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
