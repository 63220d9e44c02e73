package dev.arak.sequences;

import dev.arak.Factorization;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * A call that leaves a factorization's values alone, with its judge. They are apart so that one outcome can be held
 * against two matrices.
 *
 * @param arguments for the record of the sequence
 * @param judge throws a {@link Fault}
 */
record Question<T>(String arguments, Function<Factorization, T> call, BiConsumer<Contract, Outcome<T>> judge) {
    Outcome<T> ask(Factorization factorization) {
        return Outcome.of(() -> call.apply(factorization));
    }
}
