package dev.arak.models;

/** The type of a kernel's numbers. */
public enum Arithmetic {
    FLOAT("s", 0),
    DOUBLE("d", 1),
    COMPLEX_FLOAT("c", 2),
    COMPLEX_DOUBLE("z", 3);

    private final String letter;
    private final int code;

    Arithmetic(String letter, int code) {
        this.letter = letter;
        this.code = code;
    }

    public static Arithmetic of(boolean single, boolean complex) {
        if (complex) {
            return single ? COMPLEX_FLOAT : COMPLEX_DOUBLE;
        }
        return single ? FLOAT : DOUBLE;
    }

    /** The prefix of this arithmetic's routines in the BLAS. */
    public String letter() {
        return letter;
    }

    /** The first field of a line in a model file. */
    public int code() {
        return code;
    }
}
