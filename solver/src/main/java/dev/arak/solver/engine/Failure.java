package dev.arak.solver.engine;

import java.util.Locale;

/** A valid request that cannot be met. The public classes turn it into the exception of its kind. */
public final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1;

    private static final String ADVICE = "; start Java with at least -Xmx";

    public enum Kind {
        SINGULAR,
        NOT_POSITIVE_DEFINITE,
        INACCURATE,
        MEMORY,
        DEVICE
    }

    private final Kind kind;
    private final Number figure;

    private Failure(Kind kind, String message, Number figure) {
        super(message);
        this.kind = kind;
        this.figure = figure;
    }

    public static Failure singular(String message, int unknown) {
        return new Failure(Kind.SINGULAR, message, unknown);
    }

    static Failure notPositiveDefinite(int unknown) {
        return new Failure(
                Kind.NOT_POSITIVE_DEFINITE,
                "the matrix is not positive definite: Cholesky has no pivot for unknown " + unknown,
                unknown);
    }

    public static Failure inaccurate(String message, double backwardError) {
        return new Failure(Kind.INACCURATE, message, backwardError);
    }

    public static Failure stalled(double backwardError, double tolerance) {
        return inaccurate(
                Double.isFinite(backwardError)
                        ? String.format(
                                Locale.ROOT,
                                "refinement stalled at a backward error of %.1e, above the tolerance of %.1e",
                                backwardError,
                                tolerance)
                        : "the solution overflows",
                backwardError);
    }

    public static Failure ofMemory(String cause, long requiredBytes) {
        return new Failure(Kind.MEMORY, cause + ADVICE + ((requiredBytes >> 20) + 1) + "m", requiredBytes);
    }

    public static Failure overLimit(String message, long requiredBytes) {
        return new Failure(Kind.MEMORY, message, requiredBytes);
    }

    public static Failure ofDevice(String message) {
        return new Failure(Kind.DEVICE, message, 0);
    }

    /** The same, but if it advises a heap, then one of at least this size. */
    public Failure needingHeap(long bytes) {
        String message = String.valueOf(getMessage());
        int advice = message.indexOf(ADVICE);
        return advice < 0 || bytes <= figure.longValue() ? this : ofMemory(message.substring(0, advice), bytes);
    }

    /** The same, with another way out. */
    public Failure orElse(String advice) {
        String message = String.valueOf(getMessage());
        int at = message.contains(ADVICE) ? message.indexOf(ADVICE) : message.length();
        return new Failure(
                kind,
                message.substring(0, at) + "; " + advice + message.substring(at).replaceFirst(";", ", or"),
                figure);
    }

    public Kind kind() {
        return kind;
    }

    /** The unknown, the backward error or the heap's size, according to the kind. */
    public Number figure() {
        return figure;
    }

    /** The same, with where it happened if that matters: when the cause is a machine, and not the matrix. */
    public Failure at(String place) {
        return kind == Kind.MEMORY || kind == Kind.DEVICE
                ? new Failure(kind, place + ": " + getMessage(), figure)
                : this;
    }
}
