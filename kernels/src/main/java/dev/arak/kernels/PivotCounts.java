package dev.arak.kernels;

/**
 * What pivoting did.
 *
 * @param twoByTwo the 2×2 pivots
 * @param delayed the columns that were eliminated in a later panel than their own
 * @param perturbed the pivots that static pivoting replaced
 * @param smallest about the least singular value of D
 * @param smallestColumn the column that has it, or -1 in an empty matrix
 * @param largest the largest entry of D; infinite if an entry has overflowed
 */
public record PivotCounts(
        int twoByTwo, int delayed, int perturbed, double smallest, int smallestColumn, double largest) {}
