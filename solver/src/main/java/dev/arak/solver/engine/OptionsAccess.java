package dev.arak.solver.engine;

import dev.arak.Options;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the inside may do with {@link Options}, and applications may not. That class grants it as it is initialized. */
public abstract class OptionsAccess {
    private static @Nullable OptionsAccess granted;

    public static void grant(OptionsAccess access) {
        granted = access;
    }

    public static OptionsAccess granted() {
        return Objects.requireNonNull(granted);
    }

    protected abstract InternalOptions internal(Options options);

    /** The options for a cluster, with so many threads unless they name a number. */
    public abstract Options on(Options options, Cluster cluster, int threads);

    /** The resources of the first options, with all that decides the numbers taken from the second. */
    public abstract Options withNumericsOf(Options resources, Options numerics);
}
