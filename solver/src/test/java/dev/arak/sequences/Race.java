package dev.arak.sequences;

import dev.arak.Factorization;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Phaser;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Calls from several threads at once. */
final class Race {
    private static final int READERS = 2;
    private static final int ROUNDS = 3;

    /** Between two steps, so that a lock which favours the writer lets the readers in. */
    private static final long PAUSE_NANOS = 10_000;

    private Race() {}

    /** Starts each call on a thread of its own, all at one moment, and waits for them. */
    static <T> List<T> together(List<Supplier<T>> calls) {
        return start(calls, new Phaser(calls.size())).stream().map(Race::await).toList();
    }

    /**
     * Asks a question again and again, while this thread refactorizes with two sets of values in turn. It ends on the second.
     */
    static <T> List<Outcome<T>> beside(Factorization shared, Values one, Values other, Question<T> question) {
        Supplier<List<Outcome<T>>> reader =
                () -> Stream.generate(() -> question.ask(shared)).limit(ROUNDS).toList();
        Phaser gate = new Phaser(READERS + 1);
        List<CompletableFuture<List<Outcome<T>>>> readers = start(Collections.nCopies(READERS, reader), gate);
        gate.arriveAndAwaitAdvance();
        do {
            for (Values next : List.of(one, other)) {
                next.refactorize(shared, next.equals(one));
                LockSupport.parkNanos(PAUSE_NANOS);
            }
        } while (!readers.stream().allMatch(CompletableFuture::isDone));
        return readers.stream().map(Race::await).flatMap(List::stream).toList();
    }

    /** An outcome must be right for one of the two matrices. */
    static <T> void judge(Question<T> question, Outcome<T> outcome, Contract one, Contract other) {
        try {
            question.judge().accept(one, outcome);
        } catch (Fault first) {
            try {
                question.judge().accept(other, outcome);
            } catch (Fault second) {
                throw new Fault(
                        outcome.isRefused() ? "refused, rightly for neither matrix" : "right for neither matrix",
                        first.kind + ": " + first.getMessage() + "; " + second.kind + ": " + second.getMessage());
            }
        }
    }

    private static <T> List<CompletableFuture<T>> start(List<Supplier<T>> calls, Phaser gate) {
        return calls.stream()
                .map(call -> CompletableFuture.supplyAsync(
                        () -> {
                            gate.arriveAndAwaitAdvance();
                            return call.get();
                        },
                        task -> new Thread(task).start()))
                .toList();
    }

    private static <T> T await(CompletableFuture<T> call) {
        try {
            return call.join();
        } catch (CompletionException wrapped) {
            throw wrapped.getCause() instanceof RuntimeException cause ? cause : wrapped;
        }
    }
}
