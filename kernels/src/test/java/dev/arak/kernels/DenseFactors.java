package dev.arak.kernels;

import dev.arak.kernels.bytes.Encoder;
import dev.arak.kernels.factor.Factor;
import dev.arak.kernels.factor.FactorBuilder;
import dev.arak.kernels.factor.PanelKernels;
import dev.arak.kernels.factor.Sweep;
import dev.arak.matrix.SparseMatrix;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.ejml.data.ZMatrixRMaj;

/** Drives the kernels over a dense matrix in panels of one width, as the solver does over a sparse one. */
final class DenseFactors {
    private DenseFactors() {}

    static PanelLayout layout(int order, int width) {
        int panels = (order + width - 1) / width;
        int[] first = IntStream.rangeClosed(0, panels)
                .map(p -> Math.min(order, p * width))
                .toArray();
        int[] rowStart = new int[panels + 1];
        IntStream.range(0, panels).forEach(p -> rowStart[p + 1] = rowStart[p] + order - first[p + 1]);
        int[] rows = IntStream.range(0, panels)
                .flatMap(p -> IntStream.range(first[p + 1], order))
                .toArray();
        return new PanelLayout(
                first,
                rowStart,
                rows,
                IntStream.range(0, panels).map(p -> p + 1 < panels ? p + 1 : -1).toArray());
    }

    static ScaledEntries entries(ZMatrixRMaj a, Form form) {
        int order = a.numRows;
        SparseMatrix.Builder builder = SparseMatrix.builder(order, order);
        int[] start = new int[order + 1];
        int[] row = new int[order * order];
        int[] source = new int[order * order];
        for (int j = 0, next = 0; j < order; j++) {
            for (int i = 0; i < order; i++) {
                builder.add(i, j, a.getReal(i, j), a.getImag(i, j));
                if (i >= j) {
                    row[next] = i;
                    source[next++] = j * order + i;
                }
                if (i > j && form == Form.GETRF) {
                    row[next] = ~i;
                    source[next++] = i * order + j;
                }
            }
            start[j + 1] = next;
        }
        double[] ones = new double[order];
        Arrays.fill(ones, 1);
        return new ScaledEntries(builder.build(), new EntryMap(start, row, source), ones, ones);
    }

    /** Makes all panels of a factor that has been begun final. Each is cut into two tiles if {@code tiled}. */
    static void fill(FactorBuilder builder, boolean tiled) {
        PanelLayout layout = builder.shape().layout();
        PanelKernels kernels = builder.worker(0);
        for (int panel = 0; panel < layout.panels(); panel++) {
            int height = layout.height(panel);
            int cut = layout.width(panel) + PanelLayout.ROW_ALIGNMENT;
            int[] tiles = tiled && cut < height ? new int[] {0, cut, height} : new int[] {0, height};
            for (int tile = 0; tile + 1 < tiles.length; tile++) {
                kernels.open(panel, tiles[tile], tiles[tile + 1]);
                kernels.assemble();
                for (int source = 0; source < panel; source++) {
                    kernels.update(source, layout.rowsBefore(source, layout.firstColumn(panel)), layout.width(panel));
                }
            }
            if (tiled) {
                kernels.factorDiagonal(panel);
                for (int tile = tiles.length - 2; tile >= 0; tile--) {
                    kernels.solveRows(panel, tiles[tile], tiles[tile + 1]);
                }
                kernels.finish(panel);
            } else {
                kernels.factor(panel);
            }
        }
    }

    static ZMatrixRMaj solve(Factor factor, ZMatrixRMaj b) {
        PanelLayout layout = factor.shape().layout();
        int order = layout.order();
        Sweep sweep = factor.sweep(layout.rows(), order, b.numCols);
        int planes = factor.shape().planes();
        int[] identity = IntStream.range(0, order).toArray();
        double[] ones = new double[order];
        Arrays.fill(ones, 1);
        for (int k = 0; k < b.numCols * planes; k++) {
            int at = 2 * (k / planes) + k % planes;
            double[] values = IntStream.range(0, order)
                    .mapToDouble(i -> b.data[2 * i * b.numCols + at])
                    .toArray();
            sweep.plane(k / planes, k % planes).load(0, order, values, 0, identity, ones, 1);
        }
        Sweep.Steps steps = sweep.steps();
        steps.forward(0, layout.panels(), false);
        steps.backward(0, layout.panels(), false);
        ZMatrixRMaj x = b.createLike();
        for (int k = 0; k < b.numCols * planes; k++) {
            double[] values = new double[order];
            sweep.plane(k / planes, k % planes).store(0, order, values, 0, identity, ones, 1);
            for (int i = 0; i < order; i++) {
                x.data[2 * (i * b.numCols + k / planes) + k % planes] = values[i];
            }
        }
        return x;
    }

    static ByteBuffer bytes(Factor factor) {
        ByteBuffer bytes = ByteBuffer.allocate(1 << 20);
        factor.write(Encoder.into(bytes));
        return bytes;
    }

    static PivotCounts counts(Factor factor) {
        PivotCounts counts = new PivotCounts();
        factor.count(counts);
        return counts;
    }
}
