package dev.arak;

/** The way in which a factor is computed and held. */
public enum Engine {
    /** The one that the cost model prices lower for the matrix. */
    AUTO,

    /** In dense panels, on all cores and on devices: for meshes, and for whatever else fills in. */
    SUPERNODAL,

    /**
     * Column by column, on one core: for circuits, power grids and other very sparse factors. It keeps the pivots of
     * the last factorization for as long as they pass the threshold. It works in double precision and at full rank,
     * and has no static pivoting.
     */
    COLUMN
}
