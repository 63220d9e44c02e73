package dev.arak.kernels.fp64.store;

import java.util.List;

/**
 * The one door to a factor's panels. A writer opens a panel, has it placed, fills it and has it kept. From then on it is
 * read only while it is pinned, and in between the store may hold it anywhere. Threads may work on different panels at
 * once, and read the same.
 */
public interface PanelStore {
    /** No wider panel is {@linkplain Pinned#isRegular regular}. */
    int WIDEST_REGULAR = 32;

    /** Final panels that stay in memory, and in one place, until this is closed. */
    interface Pinned extends AutoCloseable {
        PanelView view(int panel);

        /**
         * Whether a panel is narrow, real and in full, and pivoting has changed nothing in it. Then the layout and the
         * methods below tell all about it, from arrays that stream through the cache as its view would not.
         */
        boolean isRegular(int panel);

        /** The array that has the room which was planned for a panel; neighbouring panels mostly lie side by side. */
        double[] array(int panel);

        int offset(int panel);

        int length(int panel);

        /** The inverse of D on the columns of regular panels. */
        double[] reciprocals();

        @Override
        void close();
    }

    /** Pin once for a panel or a subtree, never in an inner loop. */
    Pinned pin(int fromPanel, int toPanel);

    /** A final panel but for its numbers, which takes no pin. */
    PanelView outline(int panel);

    /** The panel to be written or amended; the same object for all who ask, until it is kept. */
    Panel open(int panel);

    /** Gives an open panel lasting room for so many columns of its present shape. Its contents are not moved there. */
    void place(int panel, int columns);

    /** The bytes that {@link #place} would allocate beyond the planned room. */
    long shortfall(int panel, int columns);

    /** The bytes of the planned room that have yet to be allocated. */
    long pendingBytes();

    /** Takes an open panel, which is placed and filled, as final. */
    void keep(int panel);

    /** Tells where a stored factor has the numbers of a kept panel, and then those of each of its blocks. */
    default void locate(int panel, List<Long> positions) {}

    /** Every panel is kept, and none is pinned. What only the building needed can go. */
    default void rest() {}

    /** Whether final panels take heap of their own. */
    default boolean isOnHeap() {
        return true;
    }

    /** Lets go of what the next factor in this store cannot use. */
    void clear();

    /** The bytes that the store takes for numbers. */
    long bytes();
}
