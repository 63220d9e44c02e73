package dev.arak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arak.matrix.DenseMatrix;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Right-hand sides as a caller holds them to be solved in place, with NaN in the gaps between the columns. */
public record Columns(DoubleBuffer values, int rows, int count, int gap, int parts) {
    private static final int BEFORE = 3;

    public static Columns of(DenseMatrix b, boolean complex, int gap) {
        int parts = complex ? 2 : 1;
        double[] values = new double[parts * gap * b.columns()];
        Arrays.fill(values, Double.NaN);
        for (int j = 0; j < b.columns(); j++) {
            for (int i = 0; i < b.rows(); i++) {
                values[parts * (i + j * gap) + parts - 1] = b.imaginary(i, j);
                values[parts * (i + j * gap)] = b.real(i, j);
            }
        }
        return new Columns(DoubleBuffer.wrap(values), b.rows(), b.columns(), gap, parts);
    }

    public DenseMatrix solve(Factorization f, Transpose transpose, boolean checked, boolean buffered) {
        double[] array = values.array().clone();
        if (buffered) {
            DoubleBuffer buffer = ByteBuffer.allocateDirect(Double.BYTES * (BEFORE + array.length))
                    .asDoubleBuffer()
                    .put(BEFORE, array)
                    .position(BEFORE);
            if (checked) {
                f.solve(buffer, count, gap, transpose);
            } else {
                f.solveUnchecked(buffer, count, gap, transpose);
            }
            buffer.get(array);
        } else if (checked) {
            f.solve(array, count, gap, transpose);
        } else {
            f.solveUnchecked(array, count, gap, transpose);
        }
        assertThat(Arrays.stream(array).filter(Double::isNaN).count())
                .as("the gaps are left alone")
                .isEqualTo((long) parts * (gap - rows) * count);
        return parts == 1
                ? DenseMatrix.of(rows, count, plane(array, 0))
                : DenseMatrix.of(rows, count, plane(array, 0), plane(array, 1));
    }

    private double[] plane(double[] array, int part) {
        return IntStream.range(0, rows * count)
                .mapToDouble(k -> array[parts * (k % rows + k / rows * gap) + part])
                .toArray();
    }
}
