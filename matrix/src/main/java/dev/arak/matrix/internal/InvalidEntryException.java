package dev.arak.matrix.internal;

import java.util.OptionalInt;

/** An entry that a matrix cannot hold. It keeps its parts, so that a reader can restate it in a file's terms. */
public final class InvalidEntryException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    private final int row;
    private final int column;
    private final String fault;
    private final int ordinal;

    /** For the entry at hand; {@code fault} completes "entry (row, column) …". */
    public InvalidEntryException(int row, int column, String fault) {
        this(row, column, fault, -1);
    }

    /** For an entry that was added earlier, after {@code ordinal} others. */
    public InvalidEntryException(int row, int column, String fault, int ordinal) {
        super(describe(row, column, fault));
        this.row = row;
        this.column = column;
        this.fault = fault;
        this.ordinal = ordinal;
    }

    /** How many entries were added before this one; empty for the entry at hand. */
    public OptionalInt ordinal() {
        return ordinal < 0 ? OptionalInt.empty() : OptionalInt.of(ordinal);
    }

    /** The message, with rows and columns counted from 1 as in files. */
    public String oneBasedMessage() {
        return describe(row + 1, column + 1, fault);
    }

    /** The same refusal in a class that callers can see. */
    public IllegalArgumentException plain() {
        return new IllegalArgumentException(getMessage());
    }

    private static String describe(int row, int column, String fault) {
        return "entry (" + row + ", " + column + ") " + fault;
    }
}
