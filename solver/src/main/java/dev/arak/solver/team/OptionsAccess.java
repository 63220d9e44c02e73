package dev.arak.solver.team;

import dev.arak.solver.machine.Resources;
import dev.arak.solver.post.Cluster;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a team needs of the public options, and they do not tell in public. Their class grants it as it is initialized. */
public abstract class OptionsAccess {
    private static @Nullable OptionsAccess granted;

    public static void grant(OptionsAccess access) {
        granted = access;
    }

    static OptionsAccess granted() {
        return Objects.requireNonNull(granted);
    }

    protected abstract Resources resources(Object options);

    /** Returns the options for a cluster, with so many threads unless they name a number. */
    protected abstract Object on(Object options, Cluster cluster, int threads);
}
