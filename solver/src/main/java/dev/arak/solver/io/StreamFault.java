package dev.arak.solver.io;

import java.io.IOException;

/** Carries a stream's failure through the code that encodes or decodes, which knows of no stream. */
final class StreamFault extends RuntimeException {
    private static final long serialVersionUID = 1;

    final IOException cause;

    StreamFault(IOException cause) {
        super(cause);
        this.cause = cause;
    }
}
