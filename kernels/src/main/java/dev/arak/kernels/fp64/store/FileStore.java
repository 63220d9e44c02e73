package dev.arak.kernels.fp64.store;

import dev.arak.kernels.disk.PageFile;
import dev.arak.kernels.disk.Paging;
import dev.arak.kernels.factor.FactorShape;
import dev.arak.kernels.fp64.micro.Sliver;
import dev.arak.kernels.fp64.store.PageCache.Page;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Panels in a file. Neighbours share a page, which is in memory from when the first is opened until the last is kept, and is then
 * written. A panel that delayed pivots have made too large for its room gets a page to itself, and so do the blocks of a compressed one.
 */
public final class FileStore extends Panels {
    private final Paging paging;
    private final PageCache cache;
    private final int[] rooms;
    private final Group[] groupOf;
    private final int[] offsetInGroup;
    private final @Nullable Page[] grown;
    private final @Nullable BlockPage[] compressed;

    /** Whether a panel lies in its grown page, whether a writer has it, and whether it has ever been kept. */
    private final boolean[] isGrown;

    private final boolean[] isOpen;
    private final boolean[] wasKept;

    /** Its monitor guards the state of its panels. */
    private final class Group {
        final int from;
        final int to;
        final Page page;
        int neverKept;
        int open;
        boolean held;

        Group(int from, int to, int length) {
            this.from = from;
            this.to = to;
            page = new Page(length);
            // A panel with no room is another rank's.
            neverKept = (int)
                    IntStream.range(from, to).filter(index -> rooms[index] > 0).count();
        }

        void follow() {
            for (int index = from; index < to; index++) {
                if (!isGrown[index]) {
                    panels[index].move(page.array, page.offset + offsetInGroup[index]);
                }
            }
        }
    }

    /** Takes the array elements to plan for each panel. */
    public FileStore(FactorShape shape, int[] rooms, Paging paging) {
        super(shape);
        this.rooms = rooms;
        groupOf = new Group[rooms.length];
        offsetInGroup = new int[rooms.length];
        grown = new Page[rooms.length];
        compressed = new BlockPage[rooms.length];
        isGrown = new boolean[rooms.length];
        isOpen = new boolean[rooms.length];
        wasKept = new boolean[rooms.length];
        int longest = Sliver.ROWS;
        for (int from = 0, to = 0; from < rooms.length; from = to) {
            int length = 0;
            for (;
                    to < rooms.length && (to == from || rooms[to] <= Paging.PAGE_BYTES / Double.BYTES - length);
                    length += rooms[to++]) {
                offsetInGroup[to] = length;
            }
            Arrays.fill(groupOf, from, to, new Group(from, to, length));
            longest = Math.max(longest, length);
        }
        longest = Math.max(longest, (int) (shape.largestPanelBytes() / Double.BYTES));
        this.paging = paging;
        cache = new PageCache(paging.file(), longest, paging.cacheBytes());
    }

    private void hold(int index) {
        Page page = Objects.requireNonNull(grown[index]);
        cache.hold(page, () -> panels[index].move(page.array, page.offset));
    }

    private void letGo(int index) {
        Page page = Objects.requireNonNull(grown[index]);
        cache.letGo(page, () -> panels[index].move(page.array, 0));
    }

    @Override
    public Panel open(int index) {
        Group group = groupOf[index];
        synchronized (group) {
            if (!group.held) {
                cache.hold(group.page, group::follow);
                group.held = true;
            }
            if (!isOpen[index]) {
                if (isGrown[index]) {
                    hold(index);
                }
                isOpen[index] = true;
                group.open++;
            }
        }
        return panels[index];
    }

    @Override
    public void place(int index, int columns) {
        Group group = groupOf[index];
        int length = panels[index].length(columns);
        synchronized (group) {
            if (isGrown[index]) {
                cache.forget(Objects.requireNonNull(grown[index]));
            }
            isGrown[index] = length > rooms[index];
            if (isGrown[index]) {
                Page old = grown[index];
                Page page = old != null && old.length >= length ? old : new Page(length);
                grown[index] = page;
                cache.hold(page, () -> {});
                panels[index].place(page.array, page.offset, columns);
            } else {
                panels[index].place(group.page.array, group.page.offset + offsetInGroup[index], columns);
            }
        }
    }

    @Override
    public void keep(int index) {
        super.keep(index);
        compressed[index] = panels[index].hasBlocks() ? new BlockPage(panels[index].blocks, cache) : null;
        Group group = groupOf[index];
        synchronized (group) {
            if (isGrown[index]) {
                cache.write(Objects.requireNonNull(grown[index]));
                letGo(index);
            }
            isOpen[index] = false;
            group.neverKept -= wasKept[index] ? 0 : 1;
            wasKept[index] = true;
            if (--group.open == 0 && group.neverKept == 0) {
                cache.write(group.page);
                cache.letGo(group.page, group::follow);
                group.held = false;
            }
        }
    }

    @Override
    public void locate(int index, List<Long> positions) {
        if (paging.file() instanceof PageFile.Stored) {
            groupOf[index].page.runs.add(new PageCache.Run(positions.get(0), offsetInGroup[index], rooms[index]));
            if (compressed[index] != null) {
                compressed[index].locate(positions.subList(1, positions.size()));
            }
        }
    }

    @Override
    public void rest() {
        if (paging.restingBytes() >= paging.cacheBytes()) {
            return;
        }
        for (int index = 0; index < panels.length; index++) {
            Panel panel = panels[index];
            if (index == groupOf[index].from) {
                cache.evict(groupOf[index].page, groupOf[index]::follow);
            }
            Page page = grown[index];
            if (page != null) {
                cache.evict(page, isGrown[index] ? () -> panel.move(page.array, 0) : () -> {});
            }
            if (compressed[index] != null) {
                compressed[index].evict();
            }
        }
        cache.resize(paging.restingBytes());
    }

    @Override
    public Pinned pin(int fromPanel, int toPanel) {
        Pin pin = new Pin(fromPanel);
        try {
            while (pin.to < toPanel) {
                pin.extend();
            }
        } catch (Throwable failure) {
            pin.close();
            throw failure;
        }
        return pin;
    }

    private final class Pin implements Pinned {
        private final int from;
        private int to;

        Pin(int from) {
            this.from = from;
            to = from;
        }

        void extend() {
            if (isGrown[to]) {
                hold(to);
            } else {
                cache.hold(groupOf[to].page, groupOf[to]::follow);
            }
            try {
                if (compressed[to] != null) {
                    compressed[to].hold();
                }
            } catch (Throwable failure) {
                letGoHead(to);
                throw failure;
            }
            to++;
        }

        private void letGoHead(int index) {
            if (isGrown[index]) {
                letGo(index);
            } else {
                cache.letGo(groupOf[index].page, groupOf[index]::follow);
            }
        }

        @Override
        public void close() {
            while (to > from) {
                letGoHead(--to);
                if (compressed[to] != null) {
                    compressed[to].letGo();
                }
            }
        }

        @Override
        public PanelView view(int panel) {
            return panels[panel];
        }

        @Override
        public boolean isRegular(int panel) {
            return FileStore.this.isRegular(panel);
        }

        @Override
        public double[] array(int panel) {
            return panels[panel].lower.data;
        }

        @Override
        public int offset(int panel) {
            return panels[panel].lower.offset;
        }

        /** None, since a page that has just been read is in the processor's cache already. */
        @Override
        public int length(int panel) {
            return 0;
        }

        @Override
        public double[] reciprocals() {
            return FileStore.this.reciprocals();
        }
    }

    @Override
    public long shortfall(int index, int columns) {
        return 0;
    }

    @Override
    public long pendingBytes() {
        return 0;
    }

    @Override
    public void clear() {}

    @Override
    public boolean isOnHeap() {
        return false;
    }

    @Override
    public long bytes() {
        return IntStream.range(0, rooms.length)
                        .mapToLong(index -> rooms[index]
                                + (isGrown[index] ? Objects.requireNonNull(grown[index]).length : 0L)
                                + (compressed[index] == null ? 0 : compressed[index].page.length))
                        .sum()
                * Double.BYTES;
    }
}
