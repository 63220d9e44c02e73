package dev.arak.kernels.fp64;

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
import org.jspecify.annotations.Nullable;

/** A factor whose panels are stored, from first to last, in the layout that the micro-kernel reads. */
public final class PackedFactor implements Factor {
    final PanelLayout layout;
    final Form form;
    final int planes;
    final MicroKernels micro;
    final Panel[] panels;

    /** Backups for panels that several workers share. */
    final Queue<Twins> spareBackups = new ConcurrentLinkedQueue<>();

    private final Slabs slabs;
    private final Map<Integer, PanelWorker> workers = new ConcurrentHashMap<>();
    private @Nullable ScaledEntries entries;
    private @Nullable Pivoting pivoting;

    public PackedFactor(PanelLayout layout, boolean complex, Form form, @Fp64 double slack, boolean vectorized) {
        this.layout = layout;
        this.form = form;
        planes = complex ? 2 : 1;
        micro = MicroKernels.of(vectorized);
        panels = new Panel[layout.panels()];
        int[] lengths = new int[panels.length];
        for (int index = 0; index < panels.length; index++) {
            panels[index] = new Panel(form, planes);
            panels[index].shape(layout.width(index), layout.below(index));
            lengths[index] = Sliver.padded((int) (panels[index].length(layout.width(index)) * (1 + slack)));
        }
        slabs = new Slabs(lengths);
    }

    @Override
    public void begin(ScaledEntries values, Pivoting rule) {
        entries = values;
        pivoting = rule;
        for (int index = 0; form.pivots() && index < panels.length; index++) {
            panels[index].takeInherited();
        }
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
        panel.place(slabs.array(index), slabs.offset(index), panel.size);
        return panel;
    }

    /** Moves the eliminated columns of a panel out of a worker's scratch space. */
    void keepEliminated(int index) {
        Panel panel = panels[index];
        Twins front = new Twins(form, planes);
        front.shape(panel.size, panel.below);
        front.place(panel.lower.data, panel.lower.offset, panel.size);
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
        return length * Double.BYTES;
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
