package dev.arak.kernels.fp64.inverse;

import dev.arak.kernels.Complex;
import dev.arak.kernels.disk.ScratchFile;
import dev.arak.kernels.factor.FactorShape;
import dev.arak.kernels.factor.PanelInverse;
import dev.arak.kernels.fp64.dense.Block;
import dev.arak.kernels.fp64.dense.BlockDiagonal;
import dev.arak.kernels.fp64.dense.Gemm;
import dev.arak.kernels.fp64.dense.Trsm;
import dev.arak.kernels.fp64.micro.MicroKernels;
import dev.arak.kernels.fp64.micro.Sliver;
import dev.arak.kernels.fp64.store.PanelStore;
import dev.arak.kernels.fp64.store.PanelView;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Takahashi's recurrences by blocks. With M = L₁₁⁻ᵀ and Y = L₂₁·Mᵀ, and M′ and Y′ the same of U:
 * Z₂₁ = −Z₂₂·Y, Z₁₂ᵀ = −Z₂₂ᵀ·Y′, and Z₁₁ = M′·D⁻¹·Mᵀ − Y′ᵀ·Z₂₁. The parts are fixed, so the bits do not depend on the threads.
 */
public final class Takahashi implements PanelInverse {
    /** The rows and columns of Z₂₂ that are gathered at once. */
    private static final int PART = 192;

    private final MicroKernels micro;
    private final PanelStore store;
    private final InversePanels z;
    private final int planes;

    /** Of the panels that several threads are working on. */
    private final Map<Integer, Work> shared = new ConcurrentHashMap<>();

    /** A product is always subtracted, hence the signs. */
    private final class Work {
        /** −Yᵀ for each side, and −M′·D⁻¹·Mᵀ. */
        final Block[] y = {new Block(planes), new Block(planes)};

        final Block head = new Block(planes);

        /** Each part's share of −Z₂₁ᵀ·Y′. */
        final List<Block> shares = new ArrayList<>();
    }

    /** @param file takes the finished panels, if they are not to stay on the heap */
    public Takahashi(
            FactorShape shape, MicroKernels micro, PanelStore store, @Nullable ScratchFile file, long cacheBytes) {
        this.micro = micro;
        this.store = store;
        z = new InversePanels(
                shape, file == null ? null : new StripFile(shape.layout().panels(), shape.planes(), file, cacheBytes));
        planes = shape.planes();
    }

    @Override
    public int parts(int panel) {
        return parts(store.outline(panel));
    }

    private static int parts(PanelView view) {
        return (view.size() - view.eliminated() + view.below() + PART - 1) / PART;
    }

    @Override
    public Steps steps() {
        return new Worker();
    }

    @Override
    public Complex entry(int unknown, int equation) {
        return z.entry(unknown, equation);
    }

    private final class Worker implements Steps {
        private final Gemm gemm = new Gemm(micro, planes);
        private final Trsm trsm = new Trsm(micro, planes);
        private final Rest rest = new Rest(z);
        private final Work own = new Work();
        private final Block[] m = {new Block(planes), new Block(planes)};
        private final Block gathered = new Block(planes);
        private final Block product = new Block(planes);
        private final Block transposed = new Block(planes);
        private final BlockDiagonal identity = new BlockDiagonal(planes);

        @Override
        public void prepare(int panel) {
            try (PanelStore.Pinned pinned = store.pin(panel, panel + 1)) {
                prepare(panel, pinned.view(panel), shared.computeIfAbsent(panel, unused -> new Work()));
            }
        }

        @Override
        public void multiply(int panel, int part) {
            try (PanelStore.Pinned pinned = store.pin(panel, panel + 1)) {
                rest.open(store, panel, pinned.view(panel));
                multiply(panel, pinned.view(panel), part, Objects.requireNonNull(shared.get(panel)));
            }
        }

        @Override
        public void finish(int panel) {
            try (PanelStore.Pinned pinned = store.pin(panel, panel + 1)) {
                finish(panel, pinned.view(panel), Objects.requireNonNull(shared.remove(panel)));
            }
        }

        @Override
        public void invert(int panel) {
            try (PanelStore.Pinned pinned = store.pin(panel, panel + 1)) {
                PanelView view = pinned.view(panel);
                prepare(panel, view, own);
                rest.open(store, panel, view);
                for (int part = 0; part < parts(view); part++) {
                    multiply(panel, view, part, own);
                }
                finish(panel, view, own);
            }
        }

        private void prepare(int panel, PanelView view, Work work) {
            z.allocate(panel, view);
            int pivots = view.eliminated();
            int delayed = view.size() - pivots;
            boolean twoTriangles = z.sides == 2 || (planes == 2 && view.sign() < 0);
            for (int side = 0; side < (twoTriangles ? 2 : 1); side++) {
                invertTriangle(view, side);
            }
            clear(work.head, pivots, pivots);
            gemm.operand.packScaled(m[0], 0, pivots, view.inverse(), 0, pivots, 1);
            subtract(m[twoTriangles ? 1 : 0], pivots, work.head, 0, pivots);
            for (int side = 0; side < z.sides; side++) {
                clear(work.y[side], pivots, delayed + view.below());
                for (int from = 0, count; from < delayed + view.below(); from += count) {
                    count = Math.min(PART, (from < delayed ? delayed : delayed + view.below()) - from);
                    pack(
                            view.block(side),
                            from < delayed ? pivots + from : view.head() + from - delayed,
                            count,
                            0,
                            pivots,
                            1);
                    subtract(m[side], pivots, work.y[side], from, count);
                }
            }
            while (work.shares.size() < parts(view)) {
                work.shares.add(new Block(planes));
            }
        }

        private void invertTriangle(PanelView view, int side) {
            int pivots = view.eliminated();
            clear(m[side], pivots, pivots);
            for (int i = 0; i < pivots; i++) {
                m[side].set(m[side].at(i, i), 1, 0);
            }
            trsm.prepare(view.block(side), pivots, z.sign(side));
            for (int sliver = 0; sliver < Sliver.count(pivots); sliver += gemm.span) {
                trsm.solve(m[side], sliver, Math.min(gemm.span, Sliver.count(pivots) - sliver));
            }
        }

        private void multiply(int panel, PanelView view, int part, Work work) {
            int pivots = view.eliminated();
            int top = part * PART;
            int bottom = Math.min(rest.count, top + PART);
            // Side 0 comes last, since the head needs its product.
            for (int side = z.sides - 1; side >= 0; side--) {
                clear(product, bottom - top, pivots);
                for (int left = 0; left < rest.count; left += PART) {
                    int right = Math.min(rest.count, left + PART);
                    rest.gather(side, top, bottom, left, right, gathered);
                    keep(
                            panel,
                            side,
                            gathered,
                            1,
                            pivots + top,
                            bottom - top,
                            pivots + left,
                            Math.min(right, rest.delayed) - left);
                    pack(work.y[side], 0, pivots, left, right, 1);
                    subtract(gathered, bottom - top, product, 0, pivots);
                }
                keep(panel, side, product, -1, pivots + top, bottom - top, 0, pivots);
                transpose(bottom - top, pivots);
                keep(panel, 1 - side, transposed, -1, 0, pivots, pivots + top, Math.min(bottom, rest.delayed) - top);
            }
            clear(work.shares.get(part), pivots, pivots);
            pack(work.y[z.sides - 1], 0, pivots, top, bottom, view.sign());
            subtract(transposed, pivots, work.shares.get(part), 0, pivots);
        }

        private void transpose(int rows, int columns) {
            transposed.reshape(columns, rows);
            for (int j = 0; j < columns; j++) {
                for (int i = 0, to = transposed.rowAt(j); i < rows; i++, to += transposed.columnAt(1)) {
                    int at = product.at(i, j);
                    transposed.set(to, product.re(at), product.im(at));
                }
            }
        }

        /** Stores the first rows and columns of a block, times a sign. */
        private void keep(int panel, int side, Block block, int sign, int top, int rows, int left, int columns) {
            Strip whole = z.whole(panel);
            double[] values = whole.values();
            for (int j = 0; j < columns; j++) {
                for (int i = 0, to = whole.column(side, left + j) + top * planes; i < rows; i++, to += planes) {
                    int at = block.at(i, j);
                    values[to] = sign * block.re(at);
                    if (planes == 2) {
                        values[to + 1] = sign * z.sign(side) * block.im(at);
                    }
                }
            }
        }

        private void finish(int panel, PanelView view, Work work) {
            int parts = parts(view);
            Strip whole = z.whole(panel);
            for (int j = 0; j < view.eliminated(); j++) {
                for (int i = z.sides == 2 ? 0 : j; i < view.eliminated(); i++) {
                    double re = -work.head.re(work.head.at(i, j));
                    double im = -work.head.im(work.head.at(i, j));
                    for (int part = 0; part < parts; part++) {
                        Block share = work.shares.get(part);
                        re += share.re(share.at(j, i));
                        im += share.im(share.at(j, i));
                    }
                    z.set(whole, 0, i, j, re, im);
                    z.set(whole, 1, j, i, re, im);
                }
            }
            z.finish(panel);
        }

        private void clear(Block block, int rows, int columns) {
            block.reshape(rows, columns);
            Arrays.fill(block.data, 0, Block.length(rows, columns, planes), 0);
        }

        private void pack(Block block, int firstRow, int rows, int from, int to, int sign) {
            if (identity.diagonal.length < to * planes) {
                identity.reset(2 * to);
                for (int p = 0; p < 2 * to; p++) {
                    identity.set(p, 1, 0);
                }
            }
            gemm.operand.packScaled(block, firstRow, rows, identity, from, to, sign);
        }

        /** Subtracts the product of some rows of A and the packed operand from some columns of C. */
        private void subtract(Block a, int rows, Block c, int firstColumn, int columns) {
            gemm.mapColumns(firstColumn, columns);
            for (int sliver = 0; sliver < Sliver.count(rows); sliver += gemm.span) {
                int count = Math.min(gemm.span, Sliver.count(rows) - sliver);
                gemm.mapSlivers(c, sliver, count);
                gemm.subtract(a, a.sliver(sliver), count, gemm.operand, columns, c);
            }
        }
    }
}
