package dev.arak;

/** Lends {@link Options.Builder#widestPanel} to the tests of other packages. */
public final class NarrowPanels {
    private NarrowPanels() {}

    public static void limit(Options.Builder options, int columns) {
        options.widestPanel(columns);
    }
}
