package dev.arak.kernels.fp64.build;

import dev.arak.kernels.Depths;
import dev.arak.kernels.EntrySink;
import dev.arak.kernels.Fp64;
import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.Pivoting;
import dev.arak.kernels.ScaledEntries;
import dev.arak.kernels.disk.Paging;
import dev.arak.kernels.factor.Factor;
import dev.arak.kernels.factor.FactorBuilder;
import dev.arak.kernels.factor.FactorShape;
import dev.arak.kernels.factor.FrontSizes;
import dev.arak.kernels.factor.PanelImages;
import dev.arak.kernels.factor.PanelKernels;
import dev.arak.kernels.factor.PanelTransfers;
import dev.arak.kernels.fp64.PackedFactor;
import dev.arak.kernels.fp64.dense.Twins;
import dev.arak.kernels.fp64.micro.MicroKernels;
import dev.arak.kernels.fp64.micro.Sliver;
import dev.arak.kernels.fp64.store.Panel;
import dev.arak.kernels.fp64.store.PanelStore;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Builds a {@link PackedFactor}, and holds what its workers share. */
public final class PackedBuilder implements FactorBuilder {
    final FactorShape shape;
    final MicroKernels micro;
    final PanelWorkspace[] workspaces;
    final Depths depths;

    /** Trials for panels that several workers share. */
    private final Queue<Trial> spareTrials = new ArrayDeque<>();

    /** Room for panels that are whole only while they are being made: those to be compressed, and other ranks'. */
    private final Queue<double[]> spareRoom = new ConcurrentLinkedQueue<>();

    LongConsumer growth = bytes -> {};
    volatile boolean hasDelays;

    private final PanelLayout layout;
    private final @Nullable Paging paging;
    private final @Fp64 double slack;

    /** Copied when it grows, so that it is read with no lock and no iterator. */
    private volatile PanelWorker[] workers = {};

    private volatile @Nullable PackedFactor factor;
    private @Nullable ScaledEntries entries;
    private @Nullable Pivoting pivoting;

    public PackedBuilder(FactorShape shape, @Fp64 double slack, boolean vectorized, @Nullable Paging paging) {
        this.paging = paging;
        this.shape = shape;
        this.slack = slack;
        layout = shape.layout();
        depths = layout.depths();
        micro = MicroKernels.of(vectorized);
        workspaces = new PanelWorkspace[layout.panels()];
        for (int index = 0; index < workspaces.length; index++) {
            workspaces[index] = new PanelWorkspace();
        }
    }

    @Override
    public FactorShape shape() {
        return shape;
    }

    @Override
    public void reuse(Factor spent) {
        factor = (PackedFactor) spent;
    }

    @Override
    public void begin(ScaledEntries values, Pivoting rule) {
        entries = values;
        pivoting = rule;
        hasDelays = false;
        if (factor == null) {
            factor = new PackedFactor(shape, micro, PackedFactor.store(shape, rooms(), paging));
        }
        store().clear();
        for (int index = 0; shape.form().pivots() && index < workspaces.length; index++) {
            workspaces[index].takeInherited();
        }
        for (PanelWorker worker : workers) {
            worker.begin();
        }
    }

    /** Of a compressed panel, only the head lies in the room that is planned for it. */
    private int[] rooms() {
        Twins panel = new Twins(shape.form(), shape.planes());
        int[] rooms = new int[layout.panels()];
        for (int index = 0; index < rooms.length; index++) {
            panel.shape(layout.width(index), shape.compresses(index) ? 0 : layout.below(index));
            rooms[index] =
                    shape.ownership().owns(index) ? Sliver.padded((int) (panel.length(panel.size) * (1 + slack))) : 0;
        }
        return rooms;
    }

    synchronized Trial borrowTrial() {
        return spareTrials.isEmpty() ? new Trial(shape.form(), shape.planes()) : spareTrials.remove();
    }

    synchronized void returnTrial(Trial trial) {
        spareTrials.add(trial);
    }

    PanelStore store() {
        return Objects.requireNonNull(factor).store();
    }

    /** The panel in the shape and place that the layout gives it. Workers that race here write the same values. */
    Panel prepared(int index) {
        boolean isOwn = shape.ownership().owns(index);
        Panel panel = isOwn ? store().open(index) : new Panel(shape.form(), shape.planes());
        panel.shape(layout.width(index), layout.below(index));
        if (shape.compresses(index) || !isOwn) {
            panel.place(workspaces[index].borrowRoom(spareRoom, panel.length(panel.size)), 0, panel.size);
        } else {
            store().place(index, panel.size);
        }
        return panel;
    }

    void returnRoom(int index) {
        double[] room = workspaces[index].returnRoom();
        // Under paging a whole window's rooms are out at once, and kept ones would all grow to the largest size.
        if (room != null && store().isOnHeap()) {
            spareRoom.add(room);
        }
    }

    @Override
    public void onGrowth(LongConsumer listener) {
        growth = listener;
    }

    @Override
    public long pendingBytes() {
        PackedFactor begun = factor;
        return begun == null ? Long.MAX_VALUE : begun.store().pendingBytes();
    }

    @Override
    public @Fp64 double largestPivot() {
        double largest = 0;
        for (int index = 0; index < workspaces.length; index++) {
            largest = Math.max(largest, store().outline(index).largestPivot());
        }
        return largest;
    }

    @Override
    public ScaledEntries entries() {
        return Objects.requireNonNull(entries);
    }

    @Override
    public Pivoting pivoting() {
        return Objects.requireNonNull(pivoting);
    }

    @Override
    public PanelKernels worker(int index) {
        PanelWorker[] known = workers;
        return index < known.length ? known[index] : hire(index);
    }

    private synchronized PanelWorker hire(int index) {
        PanelWorker[] more = Arrays.copyOf(workers, Math.max(workers.length, index + 1));
        for (int fresh = workers.length; fresh < more.length; fresh++) {
            more[fresh] = new PanelWorker(this);
        }
        workers = more;
        return more[index];
    }

    @Override
    public PanelImages images() {
        return new Images(this);
    }

    @Override
    public PanelTransfers transfers() {
        return new TileTransfers(this);
    }

    @Override
    public void detachComplement(EntrySink sink) {
        Complement.detach(layout, store(), pivoting().end(), sink);
    }

    @Override
    public FrontSizes fronts() {
        if (!hasDelays) {
            return FrontSizes.UNCHANGED;
        }
        FrontSizes fronts = new FrontSizes(new int[workspaces.length], new int[workspaces.length]);
        for (int index = 0; index < workspaces.length; index++) {
            boolean isOwn = shape.ownership().owns(index);
            fronts.sizes()[index] = isOwn ? store().outline(index).size() : layout.width(index);
            fronts.pivots()[index] = isOwn ? store().outline(index).eliminated() : layout.width(index);
        }
        return fronts;
    }

    @Override
    public long savedOperations() {
        long saved = 0;
        for (PanelWorker worker : workers) {
            saved += worker.savedOperations();
        }
        return saved;
    }

    @Override
    public Factor finish() {
        store().rest();
        Factor finished = Objects.requireNonNull(factor);
        factor = null;
        entries = null;
        growth = bytes -> {};
        spareRoom.clear();
        for (PanelWorker worker : workers) {
            worker.end();
        }
        return finished;
    }
}
