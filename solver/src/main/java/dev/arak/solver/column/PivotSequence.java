package dev.arak.solver.column;

import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;

/**
 * A factor but for its numbers: the pivots, and the patterns that they lead to. A symmetric matrix is held as L·D·Lᵀ or
 * L·D·Lᴴ. A general one is block upper triangular, with L·U·D in each diagonal block.
 *
 * @param rowOrder the equation in each row
 * @param columnOrder the unknown in each column
 * @param upper U, with the entries above the blocks; {@link TrianglePattern#NONE} for a symmetric matrix
 * @param pairs the first columns of the 2×2 pivots; each has a zero in the second's row, and then the second's rows
 * @param delayed the unknowns that are eliminated later than planned
 */
@SuppressWarnings("ArrayRecordComponent")
public record PivotSequence(
        int[] rowOrder,
        int[] columnOrder,
        int[] blockStarts,
        TrianglePattern lower,
        TrianglePattern upper,
        int[] pairs,
        int delayed) {
    public int order() {
        return columnOrder.length;
    }

    public long entries() {
        return (long) lower.size() + upper.size();
    }

    /** As an outline counts them: those of one triangle with the diagonal, or the mean of the two. */
    public long nonzeros(boolean general) {
        return order() + (general ? entries() / 2 : entries());
    }

    /** As an outline counts them: twice the products of one triangle, and its nonzeros. */
    public double flops(boolean general) {
        double products = 0;
        for (int column = 0; !general && column < order(); column++) {
            products += lower.count(column) * (lower.count(column) + 1.0);
        }
        for (int row : upper.rows()) {
            products += lower.count(row) + 1;
        }
        return products + nonzeros(general);
    }

    public void write(boolean general, Encoder out) {
        out.putArray(columnOrder);
        lower.write(out);
        if (general) {
            out.putArray(rowOrder);
            upper.write(out);
        } else {
            out.putArray(pairs);
            out.putInt(delayed);
        }
    }

    public static PivotSequence read(int[] blockStarts, boolean general, Decoder in) {
        int order = blockStarts[blockStarts.length - 1];
        int[] columns = in.getPermutation(order);
        TrianglePattern lower = TrianglePattern.read(blockStarts, true, in);
        if (general) {
            return new PivotSequence(
                    in.getPermutation(order),
                    columns,
                    blockStarts,
                    lower,
                    TrianglePattern.read(blockStarts, false, in),
                    new int[0],
                    0);
        }
        int[] pairs = in.getIntArray();
        for (int k = 0; k < pairs.length; k++) {
            Decoder.require(
                    pairs[k] >= (k == 0 ? 0 : pairs[k - 1] + 2) && pairs[k] < order - 1, "a 2×2 pivot is out of place");
        }
        return new PivotSequence(
                columns,
                columns,
                blockStarts,
                lower,
                TrianglePattern.NONE,
                pairs,
                in.getInt(0, order, "the number of delayed pivots"));
    }
}
