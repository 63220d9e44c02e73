package dev.arak.kernels.qr;

import static dev.arak.kernels.fp64.micro.Sliver.ROWS;

import dev.arak.kernels.fp64.dense.Block;
import dev.arak.kernels.fp64.dense.Gemm;
import dev.arak.kernels.fp64.dense.PackedOperand;
import dev.arak.kernels.fp64.micro.Sliver;
import java.util.Arrays;

/**
 * A panel's reflections as one: H_k ⋯ H₁ = I − V·M·Vᴴ with a lower triangular M (Schreiber and Van Loan), so that to apply them
 * is two products. Like the front, V is held transposed.
 */
final class BlockReflector {
    private final int planes;
    private final Block vectors;
    private final double[] taus = new double[QrFront.PANEL];

    /** −M·Vᴴ and V, as the operands of those products. */
    private final PackedOperand weighing;

    private final PackedOperand expanding;
    private int firstRow;
    private int rows;
    private int count;

    BlockReflector(int planes) {
        this.planes = planes;
        vectors = new Block(planes);
        weighing = new PackedOperand(planes);
        expanding = new PackedOperand(planes);
    }

    /** Gathers the steps from one on. An exchange of rows has been made in the whole front, so it is made in the earlier vectors. */
    void gather(Reflectors steps, int first, QrWorkspace work) {
        firstRow = first;
        count = steps.count - first;
        rows = 0;
        for (int k = first; k < steps.count; k++) {
            rows = Math.max(rows, k - first + steps.starts[k + 1] - steps.starts[k]);
        }
        clear(vectors, count, rows);
        for (int j = 0; j < count; j++) {
            int k = first + j;
            for (int earlier = 0; steps.exchanges[k] != k && earlier < j; earlier++) {
                vectors.swap(vectors.at(earlier, j), vectors.at(earlier, steps.exchanges[k] - first));
            }
            for (int entry = steps.starts[k], row = j; entry < steps.starts[k + 1]; entry++, row++) {
                vectors.set(vectors.at(j, row), steps.vectors.re[entry], planes == 2 ? steps.vectors.im[entry] : 0);
            }
            taus[j] = steps.taus[k];
        }
        if (count > 0) {
            pack(work);
        }
    }

    private void pack(QrWorkspace work) {
        Block gram = new Block(planes);
        weighing.packConjugate(vectors, count, rows);
        multiply(vectors, weighing, count, gram, work.narrow);
        expanding.packTranspose(vectors, count, rows);
        multiply(triangle(gram), expanding, rows, vectors, work.wide);
        weighing.packConjugate(vectors, count, rows);
    }

    /** conj(M), from −Vᵀ·conj(V): row j of M is τⱼ·(eⱼ − Σᵢ vⱼᴴ·vᵢ·Mᵢ) over the rows i before it. */
    private Block triangle(Block gram) {
        Block m = new Block(planes);
        clear(m, count, count);
        for (int j = 0; j < count; j++) {
            m.set(m.at(j, j), taus[j], 0);
            for (int column = 0; column < j; column++) {
                double re = 0;
                double im = 0;
                for (int i = column; i < j; i++) {
                    int one = gram.at(j, i);
                    int other = m.at(i, column);
                    re += gram.re(one) * m.re(other) - gram.im(one) * m.im(other);
                    im += gram.re(one) * m.im(other) + gram.im(one) * m.re(other);
                }
                m.set(m.at(j, column), taus[j] * re, taus[j] * im);
            }
        }
        return m;
    }

    /** C = −A·Bᵀ, for an A with a row for each reflection. */
    private void multiply(Block a, PackedOperand b, int columns, Block c, Gemm gemm) {
        clear(c, count, columns);
        gemm.mapColumns(0, columns);
        for (int sliver = 0; sliver < Sliver.count(count); sliver++) {
            gemm.mapSlivers(c, sliver, 1);
            gemm.subtract(a, a.sliver(sliver), 1, b, columns, c);
        }
    }

    /** Reflects the front's columns that lie in a range of slivers. Threads may do so for different ranges. */
    void apply(Block front, int from, int to, QrWorkspace work) {
        Block weights = work.weights;
        work.narrow.mapColumns(0, count);
        work.wide.mapColumns(firstRow, rows);
        for (int sliver = from; count > 0 && sliver < to; sliver += work.wide.span) {
            int slivers = Math.min(work.wide.span, to - sliver);
            clear(weights, slivers * ROWS, count);
            work.narrow.mapSlivers(weights, 0, slivers);
            work.narrow.subtract(
                    front, front.sliver(sliver) + front.columnAt(firstRow), slivers, weighing, count, weights);
            work.wide.mapSlivers(front, sliver, slivers);
            work.wide.subtract(weights, weights.sliver(0), slivers, expanding, rows, front);
        }
    }

    private void clear(Block block, int height, int width) {
        block.reshape(height, width);
        Arrays.fill(block.data, 0, Block.length(height, width, planes), 0);
    }
}
