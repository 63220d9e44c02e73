package dev.arak.solver.machine;

import org.jspecify.annotations.Nullable;

/** A loop over a few like items, whose number may change from run to run. One thread runs it at a time, and a number that it has seen allocates nothing. */
public final class RepeatedLoop {
    private final Loops loops;
    private final Operation operation;
    private final long sizeOfItem;
    private final Loops.Body body;
    private final @Nullable Runnable[] byCount;

    public RepeatedLoop(Loops loops, Operation operation, long sizeOfItem, int mostItems, Loops.Body body) {
        this.loops = loops;
        this.operation = operation;
        this.sizeOfItem = sizeOfItem;
        this.body = body;
        byCount = new Runnable[mostItems + 1];
    }

    public void run(int items) {
        Runnable loop = byCount[items];
        if (loop == null) {
            loop = loops.prepare(operation, sizeOfItem * items, items, body);
            byCount[items] = loop;
        }
        loop.run();
    }
}
