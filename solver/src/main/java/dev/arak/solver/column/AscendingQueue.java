package dev.arak.solver.column;

import org.jspecify.annotations.Nullable;

/**
 * A set of indices that gives up its least, as a tree of bit sets. Until it has run empty, nothing may be added below the
 * index that it gave last.
 */
public final class AscendingQueue {
    public static final int NONE = Integer.MAX_VALUE;

    /** The last stays empty. */
    private final long[] words;

    /** The words that hold something, but for the open one. */
    private final @Nullable AscendingQueue summary;

    private int open;

    public AscendingQueue(int bound) {
        int count = (bound >>> 6) + 1;
        words = new long[count + 1];
        summary = count == 1 ? null : new AscendingQueue(count);
        open = count == 1 ? 0 : count;
    }

    /** An index that it holds already changes nothing. */
    public void add(int index) {
        int word = index >>> 6;
        if (words[word] == 0 && word != open && summary != null) {
            summary.add(word);
        }
        words[word] |= 1L << index;
    }

    /** Removes and returns the least index, or {@link #NONE}. */
    public int poll() {
        if (words[open] == 0) {
            if (summary == null) {
                return NONE;
            }
            open = Math.min(summary.poll(), words.length - 1);
            if (words[open] == 0) {
                return NONE;
            }
        }
        long bits = words[open];
        words[open] = bits & (bits - 1);
        return open << 6 | Long.numberOfTrailingZeros(bits);
    }
}
