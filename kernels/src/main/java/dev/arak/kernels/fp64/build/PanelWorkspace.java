package dev.arak.kernels.fp64.build;

import dev.arak.kernels.fp64.micro.Sliver;
import dev.arak.kernels.fp64.pivot.DelayedColumns;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** What goes with a panel until it is final. */
final class PanelWorkspace {
    private static final double[] NO_VALUES = {};

    /** The attempt to pivot within its head, while that lasts. */
    @Nullable
    Trial trial;

    private double @Nullable [] room;
    private @Nullable List<DelayedColumns> inherited;

    /** Space for the whole panel; the same for all its tiles. */
    synchronized double[] borrowRoom(Queue<double[]> spares, int length) {
        if (room == null) {
            room = Sliver.atLeast(Objects.requireNonNullElse(spares.poll(), NO_VALUES), length);
        }
        return room;
    }

    /** Null if none was borrowed. */
    synchronized double @Nullable [] returnRoom() {
        double[] borrowed = room;
        room = null;
        return borrowed;
    }

    synchronized void inherit(DelayedColumns columns) {
        if (inherited == null) {
            inherited = new ArrayList<>();
        }
        inherited.add(columns);
    }

    /** To be asked only once the children are final. */
    boolean hasInherited() {
        return inherited != null;
    }

    /** Removes the columns that the children passed on, and gives them in an order that no race has touched. */
    List<DelayedColumns> takeInherited() {
        List<DelayedColumns> taken = inherited;
        if (taken == null) {
            return List.of();
        }
        inherited = null;
        taken.sort(Comparator.comparingInt(DelayedColumns::origin));
        return taken;
    }
}
