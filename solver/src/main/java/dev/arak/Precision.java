package dev.arak;

/** The precision of the factor. Matrices and solutions are always doubles. */
public enum Precision {
    /** Double precision. */
    DOUBLE,
    /** Half the memory and about half the time, for answers with the accuracy of single precision. */
    SINGLE,
    /**
     * A factor in single precision, for answers that are refined to the accuracy of double precision. If refinement
     * stalls, the matrix is factorized again in double.
     */
    MIXED
}
