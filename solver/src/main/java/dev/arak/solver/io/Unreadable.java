package dev.arak.solver.io;

import org.jspecify.annotations.Nullable;

/** Why bytes are not the analysis or the factor that was asked for. The message begins with "it". */
public final class Unreadable extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Unreadable(String why) {
        super(why);
    }

    public static Unreadable cutShort() {
        return new Unreadable("it is cut short");
    }

    public static Unreadable damaged(@Nullable String why) {
        return new Unreadable("it is damaged: " + why);
    }
}
