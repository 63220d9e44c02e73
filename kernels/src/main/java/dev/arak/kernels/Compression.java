package dev.arak.kernels;

/**
 * Which panels are held in block low-rank form, and how closely.
 *
 * @param tolerance the most that a column of a block may lose, in the 2-norm, in the factor of the scaled matrix; zero
 *     for a full-rank factor
 */
public record Compression(double tolerance) {
    public static final Compression NONE = new Compression(0);

    /** A block takes a panel's rows in whole later panels, until it has this many. */
    public static final int BLOCK_ROWS = 128;

    /** In a narrower panel, too few blocks have a rank that is low enough to pay. */
    private static final int NARROWEST = 32;

    public boolean applies(PanelLayout layout, int panel) {
        return tolerance > 0 && layout.width(panel) >= NARROWEST && layout.below(panel) >= BLOCK_ROWS;
    }

    /** The mean rank of a panel's blocks, as seen on elliptic problems in three dimensions; at most half its width. */
    public int estimatedRank(int width) {
        double digits = -Math.log10(tolerance);
        return (int) Math.min(width / 2.0, Math.ceil(0.5 * Math.sqrt(width) * digits));
    }

    /** The share of their full size that the rows below a panel's diagonal block take at that rank. */
    public double estimatedShare(int width) {
        return Math.min(1, (estimatedRank(width) + 4) * (1.0 / width + 1 / (1.5 * BLOCK_ROWS)));
    }
}
