package dev.arak.kernels.disk;

/**
 * Where a factor's panels lie that do not fit its cache on the heap.
 *
 * @param restingBytes the cache once the factor is finished, which leaves room for the vectors of its solves
 */
public record Paging(PageFile file, long cacheBytes, long restingBytes) {
    /** Small panels are read and written together, in pages of about this size. */
    public static final int PAGE_BYTES = 64 << 10;
}
