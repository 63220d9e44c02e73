package dev.arak.kernels.bytes;

import java.util.function.Consumer;

/**
 * Messages between the ranks that work on one task. A message is named by its sender and its topic, and they may arrive
 * in any order. Any thread may call. Once a rank has failed, what waits for a message throws.
 */
public interface Messaging {
    /** The rank that has the matrix. */
    int ROOT = 0;

    /** That of a rank which is only planned for, or alone. */
    record Absent(int rank, int ranks) implements Messaging {
        @Override
        public void send(int peer, long topic, Consumer<Encoder> contents) {
            throw unreachable(peer);
        }

        @Override
        public void expect(int peer, long topic, Runnable listener) {
            throw unreachable(peer);
        }

        @Override
        public Decoder take(int peer, long topic) {
            throw unreachable(peer);
        }

        private static IllegalStateException unreachable(int peer) {
            return new IllegalStateException("there is no rank " + peer);
        }
    }

    int rank();

    int ranks();

    /** Returns without waiting for the receiver. */
    void send(int rank, long topic, Consumer<Encoder> contents);

    /** Runs the listener, on any thread, once {@link #take} would not wait. */
    void expect(int rank, long topic, Runnable listener);

    /** Waits for a message, and removes it. */
    Decoder take(int rank, long topic);

    /** Throws if a rank has failed, so that the others need not finish their work. */
    default void check() {}
}
