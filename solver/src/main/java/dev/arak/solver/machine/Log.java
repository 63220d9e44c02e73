package dev.arak.solver.machine;

/** The library's only output. */
public final class Log {
    private Log() {}

    public static void warn(String warning) {
        System.getLogger("dev.arak").log(System.Logger.Level.WARNING, warning);
    }
}
