package dev.arak.solver.memory;

import dev.arak.InsufficientMemoryException;

/** Refusals for want of memory, with the ways out. */
public final class Advice {
    private static final String HEAP = "; start Java with at least -Xmx";

    private Advice() {}

    static InsufficientMemoryException toRaiseHeap(String cause, long requiredBytes) {
        return new InsufficientMemoryException(cause + HEAP + ((requiredBytes >> 20) + 1) + "m", requiredBytes);
    }

    /** The same refusal, but if it advises a heap, then one of at least this size. */
    public static InsufficientMemoryException atLeast(long bytes, InsufficientMemoryException refusal) {
        String message = String.valueOf(refusal.getMessage());
        int advice = message.indexOf(HEAP);
        return advice < 0 || bytes <= refusal.requiredBytes()
                ? refusal
                : toRaiseHeap(message.substring(0, advice), bytes);
    }

    /** The same refusal, with another way out. */
    public static InsufficientMemoryException orElse(String advice, InsufficientMemoryException refusal) {
        String message = String.valueOf(refusal.getMessage());
        int at = message.contains(HEAP) ? message.indexOf(HEAP) : message.length();
        return new InsufficientMemoryException(
                message.substring(0, at) + "; " + advice + message.substring(at).replaceFirst(";", ", or"),
                refusal.requiredBytes());
    }
}
