package dev.arak.kernels.factor;

import dev.arak.kernels.PanelLayout;

/**
 * What delayed pivots have made of the panels.
 *
 * @param sizes the order of each panel's head
 * @param pivots the columns that each has eliminated
 */
@SuppressWarnings("ArrayRecordComponent")
public record FrontSizes(int[] sizes, int[] pivots) {
    /** As planned. */
    public static final FrontSizes UNCHANGED = new FrontSizes(new int[0], new int[0]);

    public int size(PanelLayout layout, int panel) {
        return sizes.length == 0 ? layout.width(panel) : sizes[panel];
    }

    public int pivots(PanelLayout layout, int panel) {
        return pivots.length == 0 ? layout.width(panel) : pivots[panel];
    }
}
