package dev.arak.solver.triangles;

/** The sweeps of a solve. Only a symmetric factor takes one alone. */
public enum Direction {
    PLAIN,
    TRANSPOSED,
    FORWARD,
    BACKWARD;

    public static Direction whole(boolean transposed) {
        return transposed ? TRANSPOSED : PLAIN;
    }

    public static Direction half(boolean forward) {
        return forward ? FORWARD : BACKWARD;
    }

    public boolean isWhole() {
        return this == PLAIN || this == TRANSPOSED;
    }
}
