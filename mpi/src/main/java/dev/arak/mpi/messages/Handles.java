package dev.arak.mpi.messages;

import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;

/** The root's names for what the other ranks keep for it. They keep a thing as long as the root holds its handle. */
public final class Handles {
    private final Set<Handle> held = Collections.newSetFromMap(new WeakHashMap<>());
    private int issued;

    public record Handle(int number) {}

    public synchronized Handle issue() {
        Handle handle = new Handle(issued++);
        held.add(handle);
        return handle;
    }

    public synchronized void surrender(Handle handle) {
        held.remove(handle);
    }

    /** Of those that are neither surrendered nor garbage. */
    public synchronized int[] numbers() {
        return held.stream().mapToInt(Handle::number).toArray();
    }
}
