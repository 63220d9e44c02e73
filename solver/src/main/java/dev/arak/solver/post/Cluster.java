package dev.arak.solver.post;

import dev.arak.kernels.bytes.Messaging;

/**
 * The ranks that a solver is spread over, as the root sees them.
 *
 * @param messaging a {@link Communicator}, unless the ranks are only imagined
 * @param bytesPerSecond of the network, or 0 for what the model of this machine says
 */
public record Cluster(Messaging messaging, double bytesPerSecond) {
    public static final Cluster NONE = new Cluster(new Messaging.Absent(Messaging.ROOT, 1), 0);

    /** The plans of so many ranks take seconds to make. */
    public static final int MOST_IMAGINED = 1024;

    public int ranks() {
        return messaging.ranks();
    }

    public boolean isSpread() {
        return ranks() > 1;
    }

    /** How many ranks share a machine. An imagined one has its own. */
    public int neighbours() {
        return messaging instanceof Communicator communicator ? communicator.neighbours() : 1;
    }

    public Communicator communicator() {
        if (messaging instanceof Communicator communicator) {
            return communicator;
        }
        throw new UnsupportedOperationException("imagined ranks can predict a factorization, but not compute it");
    }

    /** Refuses what needs the whole factor in one process. */
    public void refuse(String what) {
        if (isSpread()) {
            throw refusal(what);
        }
    }

    public static IllegalArgumentException refusal(String what) {
        return new IllegalArgumentException(what + " is not available on several ranks");
    }
}
