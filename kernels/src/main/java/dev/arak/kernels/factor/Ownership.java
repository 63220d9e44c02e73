package dev.arak.kernels.factor;

import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.Updates;
import dev.arak.kernels.bytes.Messaging;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * One rank's part in a factor whose panels are dealt among several processes. The owner of a panel computes all the
 * updates that it causes. It sums those for another rank's panel, and sends the sum (the fan-in method of Ashcraft,
 * Eisenstat and Liu).
 */
public final class Ownership {
    private static final int[] NOBODY = {};

    /** All of a factor, in one process. */
    public static final Ownership WHOLE =
            new Ownership(NOBODY, new int[0][], new BitSet(), new BitSet(), new Messaging.Absent(Messaging.ROOT, 1), 1);

    private final int[] owners;
    private final int[][] senders;
    private final BitSet joint;
    private final BitSet reached;
    private final Messaging messaging;
    private final int rank;
    private final int tiles;

    private Ownership(int[] owners, int[][] senders, BitSet joint, BitSet reached, Messaging messaging, int tiles) {
        this.owners = owners;
        this.senders = senders;
        this.joint = joint;
        this.reached = reached;
        this.messaging = messaging;
        rank = messaging.rank();
        this.tiles = tiles;
    }

    /**
     * Gives the share of the rank that has some mail.
     *
     * @param updates all of them
     * @param tiles the most that a joint panel is cut into
     */
    public static Function<Messaging, Ownership> of(PanelLayout layout, Updates updates, int[] owners, int tiles) {
        BitSet joint = new BitSet();
        int[][] senders = new int[owners.length][];
        for (int panel = 0; panel < owners.length; panel++) {
            int parent = layout.parent(panel);
            if (parent >= 0 && (joint.get(panel) || owners[panel] != owners[parent])) {
                joint.set(parent);
            }
            senders[panel] = joint.get(panel) ? sendersOf(panel, updates, owners) : NOBODY;
        }
        return messaging -> {
            int rank = messaging.rank();
            BitSet reached = new BitSet();
            for (int panel = 0; panel < owners.length; panel++) {
                for (int up = panel; owners[panel] == rank && up >= 0 && !reached.get(up); up = layout.parent(up)) {
                    reached.set(up);
                }
            }
            return new Ownership(owners, senders, joint, reached, messaging, tiles);
        };
    }

    private static int[] sendersOf(int panel, Updates updates, int[] owners) {
        Set<Integer> senders = new LinkedHashSet<>();
        for (int update = updates.start(panel); update < updates.start(panel + 1); update++) {
            senders.remove(owners[updates.source(update)]);
            senders.add(owners[updates.source(update)]);
        }
        senders.remove(owners[panel]);
        return senders.stream().mapToInt(sender -> sender).toArray();
    }

    public int rank() {
        return rank;
    }

    public int ranks() {
        return messaging.ranks();
    }

    public Messaging messaging() {
        return messaging;
    }

    /** All ranks cut a joint panel alike, into at most so many tiles. */
    public int tiles() {
        return tiles;
    }

    public boolean isWhole() {
        return this == WHOLE;
    }

    public int owner(int panel) {
        return isWhole() ? rank : owners[panel];
    }

    public boolean owns(int panel) {
        return owner(panel) == rank;
    }

    /** Whether the panel's subtree has several owners. */
    public boolean isJoint(int panel) {
        return joint.get(panel);
    }

    /** Whether this rank owns some of the panel's subtree. */
    public boolean reaches(int panel) {
        return isWhole() || reached.get(panel);
    }

    /** The other ranks that update a panel, in the order of their last sources. That order fixes the result's bits. */
    public IntStream senders(int panel) {
        return IntStream.of(isWhole() ? NOBODY : senders[panel]);
    }
}
