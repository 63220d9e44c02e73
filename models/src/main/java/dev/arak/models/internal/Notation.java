package dev.arak.models.internal;

import dev.arak.models.Arithmetic;
import dev.arak.models.Kernel;
import java.util.Locale;

/** How model files and the command write kernels and arithmetics. */
@SuppressWarnings("EnumOrdinal") // The arithmetics are declared in the order of their codes.
public final class Notation {
    private static final String[] LABELS = new String[Kernel.values().length];

    static {
        for (Kernel kernel : Kernel.values()) {
            LABELS[kernel.ordinal()] = kernel.name().replace("_", "").toLowerCase(Locale.ROOT);
        }
    }

    private Notation() {}

    /** Such as {@code gemmcblk2d2d}. */
    public static String label(Kernel kernel) {
        return LABELS[kernel.ordinal()];
    }

    /** N alone for a factor kernel, M and N for a TRSM, and M, N and K for a GEMM. */
    public static int sizeCount(Kernel kernel) {
        return kernel.name().startsWith("GEMM") ? 3 : kernel.name().startsWith("TRSM") ? 2 : 1;
    }

    public static Arithmetic arithmetic(boolean single, boolean complex) {
        return Arithmetic.values()[(single ? 0 : 1) + (complex ? 2 : 0)];
    }

    /** The first field of a line in a model file. */
    public static int code(Arithmetic arithmetic) {
        return arithmetic.ordinal();
    }

    /** The prefix of the arithmetic's routines in the BLAS. */
    public static String letter(Arithmetic arithmetic) {
        return String.valueOf("sdcz".charAt(code(arithmetic)));
    }
}
