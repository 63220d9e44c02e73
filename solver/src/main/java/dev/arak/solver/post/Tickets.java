package dev.arak.solver.post;

import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;

/** The root's names for what the other ranks keep for it. They keep a thing as long as the root holds its ticket. */
public final class Tickets {
    private final Set<Ticket> held = Collections.newSetFromMap(new WeakHashMap<>());
    private int issued;

    public record Ticket(int number) {}

    public synchronized Ticket issue() {
        Ticket ticket = new Ticket(issued++);
        held.add(ticket);
        return ticket;
    }

    public synchronized void surrender(Ticket ticket) {
        held.remove(ticket);
    }

    /** Of those that are neither surrendered nor garbage. */
    public synchronized int[] numbers() {
        return held.stream().mapToInt(Ticket::number).toArray();
    }
}
