package dev.arak.solver.supernodal.plan;

import dev.arak.kernels.Compression;
import dev.arak.kernels.Form;
import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.factor.PanelKernels;
import dev.arak.models.Kernel;
import dev.arak.solver.symbolic.Structure;

/**
 * Kernels that compute nothing, and tell instead which call of the cost model each step is. Pricing and calibration
 * both see the factorization through this class, so a model is used with the same sizes that it was fitted to.
 */
public final class KernelCalls implements PanelKernels {
    /** For LU, each TRSM and GEMM stands for two: one on each triangle. */
    public interface Sink {
        void call(Kernel kernel, int m, int n, int k);
    }

    private final Structure structure;
    private final PanelLayout layout;
    private final Kernel diagonal;
    private final Sink sink;
    private boolean tiled;
    private boolean hasHead;
    private int lowRow;
    private int highRow;

    public KernelCalls(Structure structure, Form form, Sink sink) {
        this.structure = structure;
        this.sink = sink;
        layout = structure.layout();
        diagonal = Kernel.valueOf(form.name());
    }

    /** The calls that follow belong to this step. */
    public void begin(Step step) {
        tiled = !(step instanceof Step.Panels);
    }

    public void describe(Step step) {
        begin(step);
        step.run(this, structure);
    }

    @Override
    public void open(int panel, int fromRow, int toRow) {
        hasHead = fromRow == 0;
        lowRow = layout.row(panel, fromRow);
        highRow = layout.row(panel, toRow);
    }

    /** The model has no kernel for it; calibration counts its time with the panel's TRSM. */
    @Override
    public void assemble() {}

    @Override
    public void update(int source, int first, int count) {
        int end = highRow == layout.order() ? layout.below(source) : layout.rowsBefore(source, highRow);
        int rows = hasHead ? Prices.trapezoid(end - first, count) : end - layout.rowsBefore(source, lowRow);
        if (rows > 0 && structure.compression().applies(layout, source)) {
            // A panel's first block touches its diagonal block, and so has a high rank or is held in full.
            Kernel kernel = tiled
                    ? Kernel.GEMM_BLOK_LRLR
                    : first < Compression.BLOCK_ROWS ? Kernel.GEMM_CBLK_FRLR : Kernel.GEMM_CBLK_LRLR;
            sink.call(kernel, rows, count, structure.compression().estimatedRank(layout.width(source)));
        } else if (rows > 0) {
            sink.call(
                    tiled ? Kernel.GEMM_BLOK_2D2D : Kernel.GEMM_CBLK_2D2D,
                    rows,
                    count,
                    structure.fronts().pivots(layout, source));
        }
    }

    @Override
    public void factor(int panel) {
        factorDiagonal(panel);
        solveRows(panel, 0, layout.height(panel));
        finish(panel);
    }

    @Override
    public void factorDiagonal(int panel) {
        sink.call(diagonal, 0, structure.fronts().size(layout, panel), 0);
    }

    @Override
    public void solveRows(int panel, int fromRow, int toRow) {
        sink.call(
                tiled ? Kernel.TRSM_BLOK_2D : Kernel.TRSM_CBLK_2D,
                toRow - Math.max(fromRow, layout.width(panel)),
                structure.fronts().size(layout, panel),
                0);
    }

    /** The low-rank TRSMs stand for the compression of the solved rows. */
    @Override
    public void finish(int panel) {
        if (structure.compression().applies(layout, panel)) {
            sink.call(tiled ? Kernel.TRSM_BLOK_LR : Kernel.TRSM_CBLK_LR, layout.below(panel), layout.width(panel), 0);
        }
    }
}
