package dev.arak.kernels.fp64.store;

import dev.arak.kernels.bytes.Pool;
import dev.arak.kernels.bytes.Pool.Segment;
import dev.arak.kernels.disk.PageFile;
import dev.arak.kernels.disk.ScratchFile;
import dev.arak.kernels.fp64.micro.Sliver;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs of numbers that lie in a file, with those that were used last in a few large arrays. Thread-safe. */
final class PageCache {
    private static final int LINE = Sliver.ROWS;
    private static final double[] NOWHERE = {};

    /** A bank is just under a multiple of this, so that it fills the collector's regions. */
    private static final int REGION = (1 << 20) / Double.BYTES;

    /** Longer banks waste less at their ends, but the heap may have no room for them. */
    private static final int LONGEST_PAGES_PER_BANK = 2;

    private final PageFile file;
    private final int longestPage;
    private Pool pool = new Pool(0, 0);
    private double[][] banks = {};
    private int bankLines;

    /** Some of a page's numbers, and where a stored factor has them. */
    record Run(long position, int offset, int length) {}

    /** Its own monitor guards a page, and is held while the page is read or written. */
    static final class Page {
        final int length;
        final List<Run> runs = new ArrayList<>(0);
        double[] array = NOWHERE;
        int offset;

        /** Null if the pool was too broken up, and the page has an array of its own while it is held. */
        private @Nullable Segment segment;

        private int holds;
        private long position = -1;
        private int checksum;
        private boolean written;

        Page(int length) {
            this.length = length;
        }
    }

    PageCache(PageFile file, int longestPage, long bytes) {
        this.file = file;
        this.longestPage = longestPage;
        resize(bytes);
    }

    /** Begins anew with another size. Every page must have been {@linkplain #evict evicted}. */
    synchronized void resize(long bytes) {
        for (int pages = LONGEST_PAGES_PER_BANK; ; pages--) {
            banks = new double[0][];
            try {
                allocate(
                        Math.max(longestPage, bytes / Double.BYTES),
                        Math.max((long) pages * longestPage, Slabs.SLAB_LENGTH));
                return;
            } catch (OutOfMemoryError noStretchIsLongEnough) {
                if (pages == 1) {
                    throw noStretchIsLongEnough;
                }
            }
        }
    }

    /** All at once, before other objects break up the free heap: the collector does not move large arrays. */
    private void allocate(long length, long leastBank) {
        int count = (int) Math.max(1, length / leastBank);
        long bank =
                length / count >= REGION + longestPage ? length / count / REGION * REGION - 2 * LINE : length / count;
        bankLines = (int) (Math.min(bank, Integer.MAX_VALUE / 2) / LINE);
        banks = new double[count][Slabs.FIRST_CACHE_LINE + bankLines * LINE];
        pool = new Pool(count, bankLines);
    }

    /** Takes a page that nobody holds out of memory. */
    void evict(Page page, Runnable moved) {
        synchronized (page) {
            discard(page);
            page.array = NOWHERE;
            moved.run();
        }
    }

    /** Keeps a page in memory until it is let go. If it had to be brought there, {@code moved} is run before anyone sees it. */
    void hold(Page page, Runnable moved) {
        synchronized (page) {
            if (page.holds == 0 && !holdSegment(page)) {
                place(page);
                try {
                    if (page.written) {
                        read(page);
                    }
                } catch (Throwable failure) {
                    discard(page);
                    throw failure;
                }
                moved.run();
            }
            page.holds++;
        }
    }

    private void read(Page page) {
        if (file instanceof ScratchFile scratch) {
            ArrayTransfer.read(scratch, page.position, page.checksum, page.array, page.offset, page.length);
        } else if (file instanceof PageFile.Stored stored) {
            for (Run run : page.runs) {
                stored.contents()
                        .read(run.position, in -> in.getDoubles(page.array, page.offset + run.offset, run.length));
            }
        }
    }

    private synchronized boolean holdSegment(Page page) {
        Segment segment = page.segment;
        if (segment != null && segment.isPresent()) {
            pool.hold(segment);
            return true;
        }
        return false;
    }

    private synchronized void place(Page page) {
        int lines = Math.max(1, Sliver.count(page.length));
        Segment segment = page.written ? pool.allocate(lines) : pool.allocateLasting(lines);
        page.segment = segment;
        if (segment == null) {
            page.array = new double[page.length];
            page.offset = 0;
            return;
        }
        int bank = segment.line / (bankLines + 1);
        page.array = banks[bank];
        page.offset = Slabs.FIRST_CACHE_LINE + segment.line % (bankLines + 1) * LINE;
    }

    private synchronized void discard(Page page) {
        if (page.segment != null && page.segment.isPresent()) {
            pool.free(page.segment);
        }
        page.segment = null;
    }

    /** A page that has changed must be written first. If it has to leave memory at once, {@code moved} is run. */
    void letGo(Page page, Runnable moved) {
        synchronized (page) {
            if (--page.holds == 0) {
                if (page.segment == null) {
                    page.array = NOWHERE;
                    moved.run();
                } else {
                    synchronized (this) {
                        pool.letGo(page.segment);
                    }
                }
            }
        }
    }

    void write(Page page) {
        synchronized (page) {
            if (file instanceof ScratchFile scratch) {
                page.position = page.position >= 0 ? page.position : scratch.reserve((long) page.length * Double.BYTES);
                page.checksum = ArrayTransfer.write(scratch, page.position, page.array, page.offset, page.length);
            }
            page.written = true;
        }
    }

    /** Forgets a page's numbers and all holds on it, but not its place in the file. */
    void forget(Page page) {
        synchronized (page) {
            discard(page);
            page.holds = 0;
            page.written = false;
        }
    }
}
