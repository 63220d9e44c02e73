package dev.arak.solver.machine;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The results of two independent computations. */
public record Both<A, B>(A first, B second) {
    /** Runs them side by side, if a second thread pays for a pass over so many entries. */
    public static <A, B> Both<A, B> of(Loops loops, long entries, Supplier<A> first, Supplier<B> second) {
        AtomicReference<@Nullable A> one = new AtomicReference<>();
        AtomicReference<@Nullable B> other = new AtomicReference<>();
        loops.each(Operation.PERMUTATION, entries, 2, (from, to) -> {
            if (from == 0) {
                one.set(first.get());
            }
            if (to == 2) {
                other.set(second.get());
            }
        });
        return new Both<>(Objects.requireNonNull(one.get()), Objects.requireNonNull(other.get()));
    }
}
