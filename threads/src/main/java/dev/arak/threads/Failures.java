package dev.arak.threads;

/** Carries a failure from the thread that met it to the one that waits. */
public final class Failures {
    private Failures() {}

    /**
     * Throws the failure as it is, even a checked one, which a callback in Kotlin or Scala may throw from anywhere. The
     * return type lets a caller write {@code throw rethrow(failure)}.
     */
    @SuppressWarnings("unchecked")
    public static <E extends Throwable> RuntimeException rethrow(Throwable failure) throws E {
        throw (E) failure;
    }
}
