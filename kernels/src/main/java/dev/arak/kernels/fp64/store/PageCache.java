package dev.arak.kernels.fp64.store;

import dev.arak.kernels.bytes.Pool;
import dev.arak.kernels.bytes.Pool.Segment;
import dev.arak.kernels.disk.Paging;
import dev.arak.kernels.disk.ScratchFile;
import dev.arak.kernels.fp64.micro.Sliver;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Runs of numbers that lie in a file, with those that were used last in a few large arrays. Thread-safe. */
final class PageCache {
    private static final int LINE = Sliver.ROWS;

    private final ScratchFile file;
    private final Pool pool;
    private final double[][] banks;
    private final int bankLines;

    /** Its own monitor guards a page, and is held while the page is read or written. */
    static final class Page {
        final int length;
        double[] array = {};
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

    PageCache(Paging paging, int longestPage) {
        file = paging.file();
        long length = Math.max(longestPage, paging.cacheBytes() / Double.BYTES);
        long bank = Math.min(
                length, (3L * longestPage / Slabs.SLAB_LENGTH + 1) * (Slabs.SLAB_LENGTH + 2 * LINE) - 2 * LINE);
        bankLines = (int) (Math.min(bank, Integer.MAX_VALUE / 2) / LINE);
        banks = new double[(int) (length / bank)][0];
        pool = new Pool(banks.length, bankLines);
    }

    /** Keeps a page in memory until it is let go. If it had to be brought there, {@code moved} is run before anyone sees it. */
    void hold(Page page, Runnable moved) {
        synchronized (page) {
            if (page.holds == 0 && !holdSegment(page)) {
                place(page);
                try {
                    if (page.written) {
                        file.read(
                                page.position,
                                bytes(page),
                                page.checksum,
                                (buffer, at) -> buffer.asDoubleBuffer()
                                        .get(
                                                page.array,
                                                page.offset + (int) (at / Double.BYTES),
                                                buffer.remaining() / Double.BYTES));
                    }
                } catch (RuntimeException failure) {
                    discard(page);
                    throw failure;
                }
                moved.run();
            }
            page.holds++;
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
        Segment segment = pool.allocate(Math.max(1, Sliver.count(page.length)));
        page.segment = segment;
        if (segment == null) {
            page.array = new double[page.length];
            page.offset = 0;
            return;
        }
        int bank = segment.line / (bankLines + 1);
        banks[bank] = banks[bank].length > 0 ? banks[bank] : new double[Slabs.FIRST_CACHE_LINE + bankLines * LINE];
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
                    page.array = new double[0];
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
            page.position = page.position >= 0 ? page.position : file.reserve(bytes(page));
            page.checksum = file.write(
                    page.position,
                    bytes(page),
                    (buffer, at) -> buffer.asDoubleBuffer()
                            .put(
                                    page.array,
                                    page.offset + (int) (at / Double.BYTES),
                                    buffer.remaining() / Double.BYTES));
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

    synchronized long pendingBytes() {
        return Arrays.stream(banks).filter(bank -> bank.length == 0).count() * bankLines * LINE * Double.BYTES;
    }

    private static long bytes(Page page) {
        return (long) page.length * Double.BYTES;
    }
}
