package dev.arak;

/** What Arak changed, unasked, because a factor that followed the options could not be trusted. */
public enum Repair {
    /** Pivots were delayed, since static pivoting gave a factor that refinement could not work with. */
    DELAYED_PIVOTS,
    /** The matrix was only equilibrated, since the scaling from a matching had made it ill-conditioned. */
    MILDER_SCALING,
    /** The pivot threshold was raised, since the factor's entries had grown. */
    STRICTER_THRESHOLD,
    /** Each pivot of LU had to be large in its row as well as in its column. */
    ROOK_PIVOTING,

    /** The default threshold would have made the factor many times its planned size. A far lower one gave a factor that passed its test. */
    RELAXED_THRESHOLD
}
