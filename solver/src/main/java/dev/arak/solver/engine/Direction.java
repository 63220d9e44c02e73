package dev.arak.solver.engine;

/** The sweeps of a solve. Only a symmetric factor takes one alone. */
public enum Direction {
    DIRECT,
    TRANSPOSED,
    FORWARD,
    BACKWARD;

    public static Direction whole(boolean transposed) {
        return transposed ? TRANSPOSED : DIRECT;
    }

    public static Direction half(boolean forward) {
        return forward ? FORWARD : BACKWARD;
    }

    public boolean isWhole() {
        return this == DIRECT || this == TRANSPOSED;
    }
}
