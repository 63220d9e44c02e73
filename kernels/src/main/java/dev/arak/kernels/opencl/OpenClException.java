package dev.arak.kernels.opencl;

/** OpenCL is not there, or a call of it has failed. The message is fit for users. */
public final class OpenClException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Whether a smaller request might succeed. */
    public final boolean lacksMemory;

    public OpenClException(String message) {
        this(message, false);
    }

    public OpenClException(String message, boolean lacksMemory) {
        super(message);
        this.lacksMemory = lacksMemory;
    }
}
