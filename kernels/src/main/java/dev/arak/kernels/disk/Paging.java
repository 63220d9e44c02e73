package dev.arak.kernels.disk;

/** Where a factor's panels go that do not fit its cache on the heap. */
public record Paging(ScratchFile file, long cacheBytes) {
    /** Small panels are read and written together, in pages of about this size. */
    public static final int PAGE_BYTES = 64 << 10;
}
