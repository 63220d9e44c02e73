package dev.arak.models;

/** The time that one kernel takes in one arithmetic. */
@FunctionalInterface
public interface KernelCost {
    /**
     * Returns the seconds for one call: never negative or NaN, and computed without allocating.
     *
     * @param m the rows solved or updated; ignored by factor kernels
     * @param n the panel's width, or the columns updated
     * @param k the source panel's width; used by GEMM only
     */
    double seconds(int m, int n, int k);
}
