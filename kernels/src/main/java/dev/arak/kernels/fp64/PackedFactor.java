package dev.arak.kernels.fp64;

import dev.arak.kernels.Compression;
import dev.arak.kernels.Factor;
import dev.arak.kernels.Form;
import dev.arak.kernels.Fp64;
import dev.arak.kernels.PanelImages;
import dev.arak.kernels.PanelKernels;
import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.PivotCounts;
import dev.arak.kernels.PivotProduct;
import dev.arak.kernels.Pivoting;
import dev.arak.kernels.ScaledEntries;
import dev.arak.kernels.Sweep;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A factor whose panels are stored, from first to last, in the layout that the micro-kernel reads. */
public final class PackedFactor implements Factor {
    final PanelLayout layout;
    final Form form;
    final int planes;
    final MicroKernels micro;
    final Panel[] panels;
    final Compression compression;

    /** Backups for panels that several workers share. */
    final Queue<Twins> spareBackups = new ConcurrentLinkedQueue<>();

    /** Room for the panels that are to be compressed, which are whole only while they are being made. */
    private final Queue<double[]> spareRoom = new ConcurrentLinkedQueue<>();

    final Slabs slabs;

    /** Which panels are for a {@link SmallSweep}, and on their columns the inverse of D. */
    final boolean[] small;

    final double[] reciprocals;
    private final boolean hasBlocks;
    private final Map<Integer, PanelWorker> workers = new ConcurrentHashMap<>();
    private @Nullable ScaledEntries entries;
    private @Nullable Pivoting pivoting;

    public PackedFactor(
            PanelLayout layout,
            boolean complex,
            Form form,
            @Fp64 double slack,
            boolean vectorized,
            Compression compression) {
        this.compression = compression;
        this.layout = layout;
        this.form = form;
        planes = complex ? 2 : 1;
        micro = MicroKernels.of(vectorized);
        panels = new Panel[layout.panels()];
        int[] lengths = new int[panels.length];
        for (int index = 0; index < panels.length; index++) {
            panels[index] = new Panel(form, planes);
            panels[index].shape(layout.width(index), layout.below(index));
            lengths[index] = compression.applies(layout, index)
                    ? 0
                    : Sliver.padded((int) (panels[index].length(layout.width(index)) * (1 + slack)));
        }
        slabs = new Slabs(lengths);
        small = new boolean[panels.length];
        reciprocals = new double[complex ? 0 : layout.order()];
        hasBlocks = IntStream.range(0, panels.length).anyMatch(index -> compression.applies(layout, index));
    }

    @Override
    public void begin(ScaledEntries values, Pivoting rule) {
        entries = values;
        pivoting = rule;
        for (int index = 0; form.pivots() && index < panels.length; index++) {
            panels[index].takeInherited();
        }
        for (int index = 0; hasBlocks && index < panels.length; index++) {
            panels[index].forgetBlocks();
        }
        workers.values().forEach(PanelWorker::begin);
    }

    @Override
    public PanelLayout layout() {
        return layout;
    }

    @Override
    public Form form() {
        return form;
    }

    @Override
    public PanelImages images() {
        return new Images(this);
    }

    @Override
    public ScaledEntries entries() {
        return Objects.requireNonNull(entries);
    }

    @Override
    public Pivoting pivoting() {
        return Objects.requireNonNull(pivoting);
    }

    /** The panel in the shape and place that the layout gives it. Workers that race here write the same values. */
    Panel prepared(int index) {
        Panel panel = panels[index];
        panel.shape(layout.width(index), layout.below(index));
        if (compression.applies(layout, index)) {
            panel.place(panel.borrowRoom(spareRoom), 0, panel.size);
        } else {
            panel.place(slabs.array(index), slabs.offset(index), panel.size);
        }
        return panel;
    }

    /** To be called when a panel is final and in its place. */
    void publish(int index) {
        Panel panel = panels[index];
        small[index] = panel.size <= SmallSweep.WIDEST
                && panel.size == layout.width(index)
                && panel.isUnpivoted()
                && panel.inverse.isRealDiagonal()
                && !compression.applies(layout, index);
        if (small[index]) {
            System.arraycopy(panel.inverse.diagonal, 0, reciprocals, layout.firstColumn(index), panel.size);
        }
    }

    /** Replaces a final panel's whole form by its compressed one. */
    void keepCompressed(int index, Compressor compressor) {
        compressor.compress(layout, index, panels[index]);
        spareRoom.add(panels[index].returnRoom());
    }

    @Override
    public void end() {
        spareRoom.clear();
    }

    /** Moves the eliminated columns of a panel out of a worker's scratch space. */
    void keepEliminated(int index) {
        Panel panel = panels[index];
        Twins front = panel.view();
        int length = panel.length(panel.eliminated);
        if (length <= slabs.length(index)) {
            panel.place(slabs.array(index), slabs.offset(index), panel.eliminated);
        } else {
            panel.overflow = length <= panel.overflow.length ? panel.overflow : new double[length];
            panel.place(panel.overflow, 0, panel.eliminated);
        }
        panel.copy(front, 0, panel.slivers(), 0, panel.eliminated);
    }

    @Override
    public PanelKernels worker(int index) {
        return workers.computeIfAbsent(index, unused -> new PanelWorker(this));
    }

    @Override
    public void detachComplement(EntrySink sink) {
        Complement.detach(this, sink);
    }

    @Override
    public long bytes() {
        long length = slabs.totalLength();
        for (Panel panel : panels) {
            length += panel.overflow.length;
        }
        for (PanelWorker worker : workers.values()) {
            length += worker.compressor.keptLength();
        }
        return length * Double.BYTES;
    }

    @Override
    public boolean isCompressed() {
        return workers.values().stream().anyMatch(worker -> worker.compressor.hasTruncated);
    }

    @Override
    public @Fp64 double savedOperations() {
        return workers.values().stream().map(PanelWorker::savedOperations).reduce(0L, Long::sum);
    }

    @Override
    public int widestSweep(int slotCount) {
        return hasBlocks ? 1 : BlockSweep.widest(this, slotCount);
    }

    @Override
    public PivotCounts counts() {
        int pairs = 0;
        int delayed = 0;
        int perturbed = 0;
        double smallest = Double.POSITIVE_INFINITY;
        int smallestColumn = -1;
        for (int index = 0; index < panels.length; index++) {
            Panel panel = panels[index];
            pairs += panel.pivots.pairs();
            perturbed += panel.perturbed;
            for (int i = panel.eliminated; i < panel.size; i++) {
                delayed += panel.columnIds[i] >= layout.firstColumn(index) ? 1 : 0;
            }
            if (panel.smallestPivot < smallest) {
                smallest = panel.smallestPivot;
                smallestColumn = panel.columnIds[panel.smallestPosition];
            }
        }
        return new PivotCounts(pairs, delayed, perturbed, smallest, smallestColumn);
    }

    @Override
    public PivotProduct product() {
        PivotProduct product = new PivotProduct();
        int[] rowOfColumn = new int[layout.order()];
        for (Panel panel : panels) {
            BlockDiagonal d = panel.pivots;
            for (int p = 0; p < panel.eliminated; p++) {
                rowOfColumn[panel.columnIds[p]] = panel.rowIds[p];
                if (d.partner(p) == 0) {
                    product.include(d.diagonal(p));
                } else if (d.partner(p) > 0) {
                    product.include(d.diagonal(p), d.coupling(p), d.coupling(p + 1), d.diagonal(p + 1));
                }
            }
        }
        product.include(rowOfColumn);
        return product;
    }

    @Override
    public Sweep sweep(int[] slots, int slotCount, int rightHandSides) {
        return rightHandSides == 1
                ? new VectorSweep(this, slots, slotCount)
                : new BlockSweep(this, slots, slotCount, rightHandSides);
    }
}
