package dev.arak.solver.engine;

import dev.arak.Method;
import dev.arak.Options;
import dev.arak.Ordering;
import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.symbolic.Patterns;
import dev.arak.solver.symbolic.Permutations;
import java.util.stream.IntStream;

/**
 * The order of elimination, and the fill that it leads to.
 *
 * @param rowOrder the equation in each row of the factor
 * @param columnOrder the unknown in each column
 * @param permutesRows whether the rows have an order of their own, which only LU can follow
 * @param nonzeros the entries of L; for LU, the mean of those of L and U
 * @param flops the sum of the squares of L's column counts
 */
@SuppressWarnings("ArrayRecordComponent")
public record Outline(
        Ordering ordering, int[] rowOrder, int[] columnOrder, boolean permutesRows, long nonzeros, double flops) {
    public void write(Encoder out) {
        out.putName(ordering);
        out.putArray(columnOrder);
        out.putBoolean(permutesRows);
        if (permutesRows) {
            out.putArray(rowOrder);
        }
        out.putLong(nonzeros);
        out.putDouble(flops);
    }

    public static Outline read(int order, Decoder in) {
        Ordering ordering = in.getName(Ordering.class);
        int[] columns = in.getPermutation(order);
        boolean permutesRows = in.getBoolean();
        Outline read = new Outline(
                ordering,
                permutesRows ? in.getPermutation(order) : columns,
                columns,
                permutesRows,
                in.getLong(),
                in.getDouble());
        Decoder.require(
                ordering != Ordering.AUTO
                        && read.nonzeros() >= order
                        && read.flops() >= order
                        && Double.isFinite(read.flops()),
                "its analysis is impossible");
        return read;
    }

    /** A matrix as a factorization in this order takes it. */
    public Problem problem(SparseMatrix a, Options options) {
        return Problem.of(a, permutesRows ? Method.LU : options.method(), options);
    }

    /** Reads where the diagonal blocks begin, and tests that this order leaves no entry below them. */
    public int[] readBlockStarts(SparseMatrix a, Decoder in) {
        int[] starts = in.getIntArray();
        Decoder.require(
                starts.length >= 2
                        && starts[0] == 0
                        && starts[starts.length - 1] == a.rows()
                        && (starts.length == 2
                                || (permutesRows
                                        && IntStream.range(1, starts.length).allMatch(k -> starts[k] > starts[k - 1]))),
                "its blocks are impossible");
        int[] block = Patterns.owners(starts);
        int[] rowPosition = Permutations.inverse(rowOrder);
        for (int at = 0; at < block.length; at++) {
            for (int entry = a.columnStart(columnOrder[at]); entry < a.columnStart(columnOrder[at] + 1); entry++) {
                Decoder.require(
                        block[rowPosition[a.rowIndex(entry)]] <= block[at], "its matrix has an entry below its blocks");
            }
        }
        return starts;
    }
}
