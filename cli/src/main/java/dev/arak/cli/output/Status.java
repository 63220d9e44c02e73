package dev.arak.cli.output;

/** How a command ended. */
public enum Status {
    OK(0),
    ILL_CONDITIONED(0),
    INTERNAL_ERROR(1),
    BAD_INPUT(2),
    SINGULAR(3),
    NOT_POSITIVE_DEFINITE(3),
    INACCURATE(3),
    OUT_OF_MEMORY(4),
    DEVICE_ERROR(4);

    public final int exitCode;

    Status(int exitCode) {
        this.exitCode = exitCode;
    }
}
