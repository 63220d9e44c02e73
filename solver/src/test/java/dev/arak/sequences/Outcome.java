package dev.arak.sequences;

import dev.arak.SolverException;
import java.util.function.Supplier;

/** What a call gave: an answer, or else one of the exceptions by which the solver refuses. */
record Outcome<T>(T answer, RuntimeException refusal) {
    static <T> Outcome<T> of(Supplier<T> call) {
        try {
            return new Outcome<>(call.get(), null);
        } catch (SolverException | IllegalStateException refusal) {
            return new Outcome<>(null, refusal);
        }
    }

    boolean isRefused() {
        return refusal != null;
    }

    boolean isRefusedBy(Class<? extends RuntimeException> kind) {
        return kind.isInstance(refusal);
    }

    /** Fails unless there is an answer, or a {@link SolverException} that has an excuse. */
    void requireAnswerUnless(boolean excused) {
        if (isRefused() && !(excused && isRefusedBy(SolverException.class))) {
            throw new Fault("false refusal by " + refusal.getClass().getSimpleName(), refusal.getMessage());
        }
    }

    void requireRefusal(Class<? extends RuntimeException> kind, String reason) {
        Fault.require(isRefused(), "answers, though " + reason, "no exception");
        Fault.require(isRefusedBy(kind), "wrong exception where " + reason, refusal);
    }
}
