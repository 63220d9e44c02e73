package dev.arak.solver.machine;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The library's only output. */
public final class Log {
    private static final System.Logger LOGGER = System.getLogger("dev.arak");

    private Log() {}

    public static void warn(String warning) {
        LOGGER.log(System.Logger.Level.WARNING, warning);
    }

    /** Tells what was chosen, and why. The text is formatted only if somebody listens. */
    @SuppressWarnings("AnnotateFormatMethod")
    public static void debug(String format, @Nullable Object... values) {
        if (LOGGER.isLoggable(System.Logger.Level.DEBUG)) {
            LOGGER.log(System.Logger.Level.DEBUG, String.format(Locale.ROOT, format, values));
        }
    }
}
