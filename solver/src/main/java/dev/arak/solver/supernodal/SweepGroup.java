package dev.arak.solver.supernodal;

import dev.arak.kernels.factor.Sweep;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Panels that one task of a sweep takes, and the slots in which they sum what they owe to later rows. */
final class SweepGroup {
    int index;
    int owner;
    int fromPanel;
    int toPanel;
    int fromSlot;
    int toSlot;

    /** Null unless it is one large panel near the root. */
    Sweep.@Nullable Split split;

    /** Its first task, which those of its tiles follow, and its last, which they precede. */
    int firstForward;

    int lastBackward;

    @Nullable
    SweepGroup parent;

    final List<SweepGroup> children = new ArrayList<>();

    /** The parent's slot for each of this group's own; until the parent is known, the row. */
    int[] targets = {};

    /** The row of each slot, if the parent is another rank's. */
    int[] rows = {};

    int tiles() {
        return split == null ? 0 : split.tiles();
    }

    int parentsOwner() {
        return parent == null ? owner : parent.owner;
    }
}
