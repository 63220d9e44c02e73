package dev.arak.solver.machine;

import dev.arak.scheduler.Runner;
import dev.arak.scheduler.TaskGraph;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The results of two independent computations. */
public record Both<A, B>(A first, B second) {
    /** Runs them side by side, if a second thread pays for a pass over so many entries. */
    public static <A, B> Both<A, B> of(Loops loops, long entries, Supplier<A> first, Supplier<B> second) {
        if (loops.threads(Operation.PERMUTATION, entries) < 2) {
            return new Both<>(first.get(), second.get());
        }
        AtomicReference<@Nullable A> one = new AtomicReference<>();
        AtomicReference<@Nullable B> other = new AtomicReference<>();
        // As tasks, since either may be long, and must then be interrupted with the caller.
        TaskGraph.Builder graph = new TaskGraph.Builder();
        graph.add(1);
        graph.add(1);
        Runner.onCores(graph.build(), 2, loops.executor(), (task, worker) -> {
                    if (task == 0) {
                        one.set(first.get());
                    } else {
                        other.set(second.get());
                    }
                })
                .run();
        return new Both<>(Objects.requireNonNull(one.get()), Objects.requireNonNull(other.get()));
    }
}
