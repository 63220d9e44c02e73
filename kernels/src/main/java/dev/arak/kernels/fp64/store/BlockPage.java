package dev.arak.kernels.fp64.store;

import dev.arak.kernels.fp64.dense.Block;
import dev.arak.kernels.fp64.dense.RowBlock;
import dev.arak.kernels.fp64.micro.Sliver;
import dev.arak.kernels.fp64.store.PageCache.Page;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The blocks of a compressed panel, end to end in a page. */
final class BlockPage {
    final Page page;

    private final PageCache cache;
    private final List<Block> blocks = new ArrayList<>();
    private final List<Integer> offsets = new ArrayList<>(List.of(0));

    /** Moves the blocks to the file. */
    BlockPage(RowBlock[][] sides, PageCache cache) {
        this.cache = cache;
        for (RowBlock rows : Stream.of(sides).flatMap(Stream::of).toList()) {
            if (rows.x() != null) {
                add(rows.x(), rows.rows());
            }
            add(rows.y(), rows.rank());
        }
        page = new Page(offsets.get(blocks.size()));
        cache.hold(page, () -> {});
        for (int k = 0; k < blocks.size(); k++) {
            System.arraycopy(
                    blocks.get(k).data,
                    blocks.get(k).offset,
                    page.array,
                    page.offset + offsets.get(k),
                    offsets.get(k + 1) - offsets.get(k));
        }
        follow();
        cache.write(page);
        letGo();
    }

    private void add(Block block, int rows) {
        offsets.add(offsets.get(blocks.size()) + Sliver.count(rows) * block.stride);
        blocks.add(block);
    }

    private void follow() {
        for (int k = 0; k < blocks.size(); k++) {
            blocks.get(k).data = page.array;
            blocks.get(k).offset = page.offset + offsets.get(k);
        }
    }

    void hold() {
        cache.hold(page, this::follow);
    }

    void letGo() {
        cache.letGo(page, this::follow);
    }

    void evict() {
        cache.evict(page, this::follow);
    }

    /** Takes the place of each block in a stored factor. */
    void locate(List<Long> positions) {
        for (int k = 0; k < blocks.size(); k++) {
            page.runs.add(new PageCache.Run(positions.get(k), offsets.get(k), offsets.get(k + 1) - offsets.get(k)));
        }
    }
}
