package dev.arak.solver.machine;

import dev.arak.threads.Workers;
import java.util.Arrays;
import java.util.concurrent.Executor;
import java.util.function.DoubleBinaryOperator;
import org.jspecify.annotations.Nullable;

/** Runs loops on as many threads as pay. No result depends on how many those are. */
@FunctionalInterface
public interface Loops {
    /** A reduction always combines the results of pieces of this length, from first to last. */
    int PIECE = 4096;

    Loops SEQUENTIAL = (operation, size) -> 1;

    interface Body {
        void run(int from, int to);
    }

    interface Partial {
        double of(int from, int to);
    }

    int threads(Operation operation, long size);

    /** Who lends the threads, unless they are Arak's own. */
    default @Nullable Executor executor() {
        return null;
    }

    /** The same loops on an executor's threads. */
    default Loops on(Executor lender) {
        Loops plans = this;
        return new Loops() {
            @Override
            public int threads(Operation operation, long size) {
                return plans.threads(operation, size);
            }

            @Override
            public Executor executor() {
                return lender;
            }
        };
    }

    /** Runs the body on ranges that together make up [0, length). */
    default void each(Operation operation, long size, int length, Body body) {
        prepare(operation, size, length, body).run();
    }

    /** The same loop, to be run again and again by one thread at a time. */
    default Runnable prepare(Operation operation, long size, int length, Body body) {
        int parts = Math.min(length, threads(operation, size));
        if (parts <= 1) {
            return () -> body.run(0, length);
        }
        return new Workers(parts, executor()).ranges(parts, length, body::run);
    }

    default double reduce(Operation operation, int length, DoubleBinaryOperator combine, Partial partial) {
        if (length <= PIECE) {
            return partial.of(0, length);
        }
        double[] pieces = new double[(length - 1) / PIECE + 1];
        each(operation, length, pieces.length, (from, to) -> {
            for (int piece = from; piece < to; piece++) {
                pieces[piece] = partial.of(piece * PIECE, piece + 1 < pieces.length ? (piece + 1) * PIECE : length);
            }
        });
        return Arrays.stream(pieces).reduce(combine).orElseThrow();
    }
}
