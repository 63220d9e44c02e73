package dev.arak.matrix;

import java.io.IOException;

/** A file that does not hold a valid matrix. The message names the file, the line and the cause. */
public final class MatrixFormatException extends IOException {
    private static final long serialVersionUID = 1;

    /** The line at fault. */
    private final long line;

    /**
     * Describes a fault.
     *
     * @param line counted from 1; or 0 if the fault is in no line, as with a damaged archive
     */
    public MatrixFormatException(String file, long line, String fault) {
        super(file + (line > 0 ? ", line " + line : "") + ": " + fault);
        this.line = line;
    }

    /** Returns the line at fault, counted from 1, or 0 if there is none. */
    public long line() {
        return line;
    }
}
