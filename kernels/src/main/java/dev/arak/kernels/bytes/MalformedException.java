package dev.arak.kernels.bytes;

/** Bytes do not describe what their reader expects. The message completes the words "it is damaged:". */
public final class MalformedException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    public MalformedException(String message) {
        super(message);
    }
}
