package dev.arak.kernels;

/**
 * Numbers the columns along each path from a root of the tree. A panel's columns and rows lie on one such path, so a table
 * with a place for each of them needs only the tree's height, and not the matrix's order.
 */
@SuppressWarnings("ArrayRecordComponent")
public record Depths(int[] ofColumn, int height) {

    /** Of runs of columns in postorder, with their first columns and last the end of all. */
    public static Depths of(int[] firstColumn, int[] parent) {
        int[] depths = new int[firstColumn[parent.length]];
        int height = 0;
        for (int run = parent.length - 1; run >= 0; run--) {
            int depth = parent[run] < 0 ? 0 : depths[firstColumn[parent[run] + 1] - 1] + 1;
            for (int column = firstColumn[run]; column < firstColumn[run + 1]; column++) {
                depths[column] = depth++;
            }
            height = Math.max(height, depth);
        }
        return new Depths(depths, height);
    }
}
