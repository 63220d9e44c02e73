package dev.arak;

/**
 * Whether the ordering follows a maximum-weight matching when the diagonal is weak: for LU by moving large entries onto
 * the diagonal, and for LDLᵀ by keeping the unknowns of 2×2 pivots together. That saves delayed pivots and can cost
 * fill. The answer is as accurate either way.
 */
public enum Matching {
    /** Where the matrix calls for it. */
    AUTO,
    /** Whenever a diagonal entry is weak. */
    ON,
    /** Never. */
    OFF
}
