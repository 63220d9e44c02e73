package dev.arak.cli.output;

import dev.arak.matrix.SparseMatrix;
import java.util.Locale;

/** Constants as the command line spells them. */
public final class Labels {
    private Labels() {}

    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** A matrix in a few words. */
    public static String summary(SparseMatrix a) {
        return String.format(
                Locale.US,
                "%,d x %,d, %s %s, %,d stored entries",
                a.rows(),
                a.columns(),
                a.isComplex() ? "complex" : "real",
                of(a.symmetry()),
                a.storedEntries());
    }
}
