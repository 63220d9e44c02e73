package dev.arak.cli.html;

import java.util.Locale;

/** The style sheet has a shade of each for light pages and one for dark. */
enum Colour {
    BLUE,
    ORANGE,
    GREEN,
    VIOLET,
    RED,
    LIME,
    GREY;

    /** Updates are blue or violet, solves green, and diagonal blocks orange. */
    static Colour ofKernel(String label) {
        boolean tile = label.contains("blok");
        if (label.startsWith("gemm")) {
            return tile ? BLUE : VIOLET;
        }
        if (label.startsWith("trsm")) {
            return tile ? LIME : GREEN;
        }
        return label.endsWith("trf") ? ORANGE : GREY;
    }

    /** The CPU is processor 0. */
    static Colour ofProcessor(int index) {
        return values()[index % values().length];
    }

    String style() {
        return name().toLowerCase(Locale.ROOT);
    }
}
