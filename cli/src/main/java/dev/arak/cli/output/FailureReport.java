package dev.arak.cli.output;

import dev.arak.DeviceException;
import dev.arak.InaccurateSolutionException;
import dev.arak.InsufficientMemoryException;
import dev.arak.NotPositiveDefiniteException;
import dev.arak.SingularMatrixException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import picocli.CommandLine.ParameterException;

/** Turns an exception into a status and a message. Unknowns are numbered from 1 here, as they are in files. */
public final class FailureReport {
    private FailureReport() {}

    public static void describe(Throwable failure, Report report) {
        String message = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
        if (failure instanceof ParameterException usage) {
            report.end(Status.BAD_INPUT, usage(usage));
        } else if (failure instanceof IOException
                || failure instanceof UncheckedIOException
                || failure instanceof IllegalArgumentException) {
            report.end(Status.BAD_INPUT, message);
        } else if (failure instanceof SingularMatrixException singular) {
            report.put("unknown", singular.unknown() + 1);
            report.end(
                    Status.SINGULAR,
                    "the matrix is singular: unknown " + (singular.unknown() + 1)
                            + " has no pivot; 'arak lstsq' takes any rank");
        } else if (failure instanceof NotPositiveDefiniteException indefinite) {
            report.put("unknown", indefinite.unknown() + 1);
            report.end(
                    Status.NOT_POSITIVE_DEFINITE,
                    "the matrix is not positive definite: Cholesky has no pivot for unknown "
                            + (indefinite.unknown() + 1) + "; try --method ldlt");
        } else if (failure instanceof InaccurateSolutionException inaccurate) {
            report.put("backward_error", inaccurate.backwardError());
            report.end(Status.INACCURATE, message);
        } else if (failure instanceof InsufficientMemoryException) {
            report.end(
                    Status.OUT_OF_MEMORY,
                    message.replace("a scratch folder", "a folder with --scratch")
                            + (message.contains("-Xmx") ? " (set it in JAVA_OPTS)" : ""));
        } else if (failure instanceof DeviceException) {
            report.end(Status.DEVICE_ERROR, message);
        } else if (failure instanceof OutOfMemoryError) {
            String heap = Units.bytes((double) Runtime.getRuntime().maxMemory());
            report.end(
                    Status.OUT_OF_MEMORY,
                    "out of memory (" + message + ") with a heap of " + heap + "; -Xmx in JAVA_OPTS sets its size");
        } else {
            StackTraceElement[] trace = failure.getStackTrace();
            report.end(
                    Status.INTERNAL_ERROR, "a fault in Arak: " + failure + (trace.length > 0 ? " in " + trace[0] : ""));
        }
    }

    public static String usage(ParameterException mistake) {
        String command = mistake.getCommandLine().getCommandSpec().qualifiedName();
        // Picocli wraps what an option's setter throws in words about reflection.
        Throwable cause = mistake.getCause();
        String why = cause != null && cause.getClass() == IllegalArgumentException.class
                ? cause.getMessage()
                : mistake.getMessage();
        return why + "; see '" + command + " --help'";
    }
}
