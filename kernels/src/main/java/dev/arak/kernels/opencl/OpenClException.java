package dev.arak.kernels.opencl;

/** OpenCL is not there, or a call of it has failed. The message is fit for users. */
public final class OpenClException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public OpenClException(String message) {
        super(message);
    }
}
