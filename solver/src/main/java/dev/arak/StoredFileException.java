package dev.arak;

import java.io.IOException;

/**
 * A file or stream is not the analysis or the factor that was asked for: it is something else, cut short, damaged, or
 * from a later version of Arak. The message says which.
 */
public final class StoredFileException extends IOException {
    private static final long serialVersionUID = 1;

    /** Makes one, as the solver does. */
    public StoredFileException(String message) {
        super(message);
    }
}
