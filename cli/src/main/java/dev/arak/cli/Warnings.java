package dev.arak.cli;

import java.text.MessageFormat;
import java.util.ResourceBundle;
import org.jspecify.annotations.Nullable;

/** Shows the library's warnings as single lines on standard error. The JVM finds this class as a service. */
public final class Warnings extends System.LoggerFinder implements System.Logger {
    /** Whether the library's reasons for its choices are shown too. */
    static volatile boolean verbose;

    static void warn(String warning) {
        System.err.println("arak: warning: " + warning);
    }

    @Override
    public System.Logger getLogger(String name, Module module) {
        return this;
    }

    @Override
    public String getName() {
        return "dev.arak";
    }

    @Override
    public boolean isLoggable(Level level) {
        return level.getSeverity() >= Level.WARNING.getSeverity() || (verbose && level == Level.DEBUG);
    }

    @Override
    public void log(Level level, @Nullable ResourceBundle bundle, String message, @Nullable Throwable thrown) {
        log(level, bundle, message, (Object[]) null);
    }

    @Override
    public void log(Level level, @Nullable ResourceBundle bundle, String format, Object @Nullable ... arguments) {
        if (isLoggable(level)) {
            String text = arguments == null || arguments.length == 0 ? format : MessageFormat.format(format, arguments);
            System.err.println((level == Level.DEBUG ? "arak: " : "arak: warning: ") + text);
        }
    }
}
