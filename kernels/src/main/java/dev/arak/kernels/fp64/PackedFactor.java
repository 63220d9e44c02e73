package dev.arak.kernels.fp64;

import dev.arak.kernels.EntrySink;
import dev.arak.kernels.FactorPart;
import dev.arak.kernels.PivotCounts;
import dev.arak.kernels.PivotProduct;
import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.kernels.disk.Paging;
import dev.arak.kernels.disk.ScratchFile;
import dev.arak.kernels.factor.Factor;
import dev.arak.kernels.factor.FactorShape;
import dev.arak.kernels.factor.PanelInverse;
import dev.arak.kernels.factor.PivotRelay;
import dev.arak.kernels.factor.Sweep;
import dev.arak.kernels.fp64.dense.BlockDiagonal;
import dev.arak.kernels.fp64.inverse.Takahashi;
import dev.arak.kernels.fp64.micro.MicroKernels;
import dev.arak.kernels.fp64.micro.Sliver;
import dev.arak.kernels.fp64.store.FileStore;
import dev.arak.kernels.fp64.store.HeapStore;
import dev.arak.kernels.fp64.store.PanelCodec;
import dev.arak.kernels.fp64.store.PanelStore;
import dev.arak.kernels.fp64.store.PanelView;
import dev.arak.kernels.fp64.sweep.BlockSweep;
import dev.arak.kernels.fp64.sweep.VectorSweep;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A factor whose panels are in the layout that the micro-kernel reads. */
public final class PackedFactor implements Factor {
    private final FactorShape shape;
    private final MicroKernels micro;
    private final PanelStore store;
    private final int panels;

    /** Whether some panel is held as blocks, of whatever rank. */
    private final boolean hasBlocks;

    public PackedFactor(FactorShape shape, MicroKernels micro, PanelStore store) {
        this.shape = shape;
        this.micro = micro;
        this.store = store;
        panels = shape.layout().panels();
        hasBlocks = shape.compression().tolerance() > 0
                && IntStream.range(0, panels).anyMatch(shape::compresses);
    }

    /**
     * Reads what {@link #write} wrote.
     *
     * @param admit is told the bytes of the panels, but for low-rank blocks, before any is allocated, and says whether they are to be paged */
    public static PackedFactor read(
            FactorShape shape, boolean vectorized, Decoder in, LongFunction<Optional<Paging>> admit) {
        int[] rooms = in.getIntArray(shape.layout().panels());
        long bytes = 0;
        for (int room : rooms) {
            Decoder.require(room >= 0 && room < Integer.MAX_VALUE - Sliver.ROWS, "a panel has an impossible size");
            bytes += (long) room * Double.BYTES;
        }

        Paging paging = admit.apply(bytes).orElse(null);
        PackedFactor factor = new PackedFactor(shape, MicroKernels.of(vectorized), store(shape, rooms, paging));
        PanelCodec codec = new PanelCodec(shape);
        for (int index = 0; index < rooms.length; index++) {
            codec.read(factor.store, index, rooms[index], in);
        }
        for (int side = 0; side < shape.form().triangles(); side++) {
            factor.requireEachPivotOnce(side);
        }
        return factor;
    }

    private void requireEachPivotOnce(int side) {
        BitSet seen = new BitSet(shape.layout().order());
        forEachOutline((panel, index) -> {
            for (int p = 0; p < panel.eliminated(); p++) {
                Decoder.require(!seen.get(panel.ids(side)[p]), "an unknown has two pivots");
                seen.set(panel.ids(side)[p]);
            }
        });
        Decoder.require(seen.cardinality() == shape.layout().order(), "an unknown has no pivot");
    }

    /** The room of each panel, so that a reader can plan its store, and then the panels. */
    @Override
    public void write(Encoder out) {
        PanelCodec codec = new PanelCodec(shape);
        int[] rooms = new int[panels];
        forEachOutline((panel, index) -> rooms[index] = codec.room(panel));
        out.putArray(rooms);
        forEachPanel((panel, index) -> codec.write(panel, out));
    }

    private void forEachOutline(ObjIntConsumer<PanelView> action) {
        for (int index = 0; index < panels; index++) {
            if (shape.ownership().owns(index)) {
                action.accept(store.outline(index), index);
            }
        }
    }

    private void forEachPanel(ObjIntConsumer<PanelView> action) {
        for (int index = 0; index < panels; index++) {
            try (PanelStore.Pinned pinned = store.pin(index, index + 1)) {
                action.accept(pinned.view(index), index);
            }
        }
    }

    public static PanelStore store(FactorShape shape, int[] rooms, @Nullable Paging paging) {
        return paging == null ? new HeapStore(shape, rooms) : new FileStore(shape, rooms, paging);
    }

    public PanelStore store() {
        return store;
    }

    @Override
    public FactorShape shape() {
        return shape;
    }

    @Override
    public long bytes() {
        return store.bytes();
    }

    @Override
    public boolean isCompressed() {
        return hasBlocks
                && IntStream.range(0, panels)
                        .filter(shape.ownership()::owns)
                        .filter(shape::compresses)
                        .anyMatch(this::hasLowRank);
    }

    private boolean hasLowRank(int index) {
        return Stream.of(store.outline(index).blocks(0), store.outline(index).blocks(1))
                .flatMap(Arrays::stream)
                .anyMatch(block -> block.x() != null);
    }

    @Override
    public void count(PivotCounts counts) {
        counts.clear();
        // No lambda, since a step in place allocates nothing.
        for (int index = 0; index < panels; index++) {
            if (!shape.ownership().owns(index)) {
                continue;
            }
            PanelView panel = store.outline(index);
            int delayed = 0;
            for (int i = panel.eliminated(); i < panel.size(); i++) {
                delayed += panel.ids(1)[i] >= shape.layout().firstColumn(index) ? 1 : 0;
            }
            counts.add(panel.pivots().pairs(), delayed, panel.perturbed());
            counts.addSizes(
                    panel.smallestPivot(),
                    panel.smallestPivot() < counts.smallest() ? panel.ids(1)[panel.smallestPosition()] : -1,
                    panel.largestPivot());
        }
    }

    @Override
    public PivotProduct product() {
        PivotProduct product = new PivotProduct();
        int[] rowOfColumn = new int[shape.layout().order()];
        forEachOutline((panel, index) -> {
            BlockDiagonal d = panel.pivots();
            for (int p = 0; p < panel.eliminated(); p++) {
                rowOfColumn[panel.ids(1)[p]] = panel.ids(0)[p];
                if (d.partner(p) == 0) {
                    product.include(d.diagonal(p));
                } else if (d.partner(p) > 0) {
                    product.include(d.diagonal(p), d.coupling(p), d.coupling(p + 1), d.diagonal(p + 1));
                }
            }
        });

        PivotRelay.gather(shape.ownership().messaging(), product, rowOfColumn);
        product.include(rowOfColumn);
        return product;
    }

    @Override
    public int[] delayed(int index, int side) {
        PanelView panel = store.outline(index);
        return Arrays.copyOfRange(panel.ids(side), panel.eliminated(), panel.size());
    }

    @Override
    public PanelInverse inverse(@Nullable ScratchFile file, long cacheBytes) {
        return new Takahashi(shape, micro, store, file, cacheBytes);
    }

    @Override
    public void visit(FactorPart part, EntrySink sink) {
        Listing listing = new Listing(shape.layout(), part, sink);
        if (part == FactorPart.LOWER || part == FactorPart.UPPER) {
            forEachPanel(listing::show);
        } else {
            forEachOutline(listing::show);
        }
    }

    @Override
    public int widestSweep(int slotCount) {
        return BlockSweep.widest(shape, micro, slotCount);
    }

    @Override
    public Sweep sweep(int[] slots, int slotCount, int rightHandSides) {
        return rightHandSides == 1
                ? new VectorSweep(shape, micro, store, slots, slotCount)
                : new BlockSweep(shape, micro, store, slots, slotCount, rightHandSides);
    }
}
