package dev.arak.mpi.engine;

import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.matrix.DenseMatrix;
import java.util.Arrays;

/** A dense matrix on its way between ranks. */
final class DenseCodec {
    private DenseCodec() {}

    static void write(DenseMatrix a, Encoder out) {
        out.putInt(a.rows());
        out.putInt(a.columns());
        out.putBoolean(a.isComplex());
        for (int column = 0; column < a.columns(); column++) {
            out.putDoubles(a.realColumn(column), 0, a.rows());
        }
        for (int column = 0; a.isComplex() && column < a.columns(); column++) {
            out.putDoubles(a.imaginaryColumn(column), 0, a.rows());
        }
    }

    static DenseMatrix read(Decoder in) {
        int rows = in.getInt(0, Integer.MAX_VALUE, "the number of rows");
        int columns = in.getInt(0, Integer.MAX_VALUE, "the number of columns");
        double[][] planes = new double[in.getBoolean() ? 2 : 1][rows * columns];
        for (double[] plane : planes) {
            in.getDoubles(plane, 0, plane.length);
        }
        return of(rows, columns, planes);
    }

    static DenseMatrix sum(DenseMatrix a, DenseMatrix b) {
        int rows = a.rows();
        if (rows != b.rows() || a.columns() != b.columns()) {
            throw new IllegalArgumentException("a " + rows + " x " + a.columns() + " matrix cannot be added to one of "
                    + b.rows() + " x " + b.columns());
        }
        double[][] planes = new double[a.isComplex() || b.isComplex() ? 2 : 1][rows * a.columns()];
        Arrays.setAll(planes[0], at -> a.real(at % rows, at / rows) + b.real(at % rows, at / rows));
        if (planes.length > 1) {
            Arrays.setAll(planes[1], at -> a.imaginary(at % rows, at / rows) + b.imaginary(at % rows, at / rows));
        }
        return of(rows, a.columns(), planes);
    }

    private static DenseMatrix of(int rows, int columns, double[][] planes) {
        return planes.length > 1
                ? DenseMatrix.of(rows, columns, planes[0], planes[1])
                : DenseMatrix.of(rows, columns, planes[0]);
    }
}
