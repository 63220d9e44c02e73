package dev.arak.bench;

import dev.arak.kernels.Compression;
import dev.arak.kernels.Form;
import dev.arak.kernels.NumberType;
import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.Pivoting;
import dev.arak.kernels.ScaledEntries;
import dev.arak.kernels.cpu.Factors;
import dev.arak.kernels.factor.FactorBuilder;
import dev.arak.kernels.factor.FactorShape;
import dev.arak.kernels.factor.PanelKernels;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.symbolic.Patterns;
import dev.arak.solver.symbolic.Permutations;
import dev.arak.threads.Workers;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The first two panels of a wide supernode, for benchmarks to work on. */
final class TwoPanels {
    private TwoPanels() {}

    /** Kernels for which panel 0 is final and panel 1 loaded. The matrix is nearly diagonal, so it loads quickly. */
    static PanelKernels prepare(NumberType type, Form form, boolean vectorized, int width, int below) {
        int order = width + below;
        int[] rows = IntStream.concat(IntStream.range(width, order), IntStream.range(2 * width, order))
                .toArray();
        PanelLayout layout = new PanelLayout(
                new int[] {0, width, 2 * width, order},
                new int[] {0, below, rows.length, rows.length},
                rows,
                new int[] {1, 2, -1});
        SparseMatrix.Builder builder = SparseMatrix.builder(order, order);
        IntStream.range(0, order).forEach(i -> builder.add(i, i, 1).add(i, i % width, 1.0 / order));
        SparseMatrix a = builder.build();
        int[] identity = Permutations.identity(order);
        double[] ones = new double[order];
        Arrays.fill(ones, 1);
        FactorBuilder factor =
                Factors.builder(new FactorShape(layout, type, form, Compression.NONE), 0, vectorized, null);
        factor.begin(
                new ScaledEntries(a, Patterns.entryMap(a, identity, identity, Workers.ONE), ones, ones),
                new Pivoting(0.01, 0));
        PanelKernels kernels = factor.worker(0);
        kernels.open(0, 0, order);
        kernels.assemble();
        kernels.factor(0);
        kernels.open(1, 0, below);
        kernels.assemble();
        return kernels;
    }
}
