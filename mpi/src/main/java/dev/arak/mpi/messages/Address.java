package dev.arak.mpi.messages;

/**
 * The name of a message at its receiver.
 *
 * @param round the collective task that it belongs to; they are numbered upwards
 */
record Address(long round, int sender, long topic) {
    /** The post's own topics. The root's order begins a round, and each other rank's reply ends it. */
    static final long ORDER = Long.MIN_VALUE;

    static final long REPLY = Long.MIN_VALUE + 1;

    /** The sender has failed in this round. */
    static final long ABORT = Long.MIN_VALUE + 2;

    /** The sender takes part in no further round of the meeting. */
    static final long FAREWELL = Long.MIN_VALUE + 3;

    /** The rounds of a meeting share their upper half. */
    static long lastOfMeeting(long round) {
        return round | 0xFFFFFFFFL;
    }

    static Address farewell(long round, int sender) {
        return new Address(lastOfMeeting(round), sender, FAREWELL);
    }
}
