package dev.arak.examples.powsybl;

import com.powsybl.math.matrix.DenseMatrix;
import com.powsybl.math.matrix.LUDecomposition;
import com.powsybl.math.matrix.Matrix;
import com.powsybl.math.matrix.MatrixFactory;
import com.powsybl.math.matrix.SparseMatrix;
import java.io.PrintStream;
import java.util.List;

/** PowSyBl's sparse matrix with another decomposition. That class cannot be extended, so all else is passed on to it. */
record ArakMatrix(SparseMatrix stored) implements Matrix {
    @Override
    public LUDecomposition decomposeLU() {
        return new ArakDecomposition(stored);
    }

    @Override
    public SparseMatrix toSparse() {
        return stored;
    }

    @Override
    public Matrix transpose() {
        return new ArakMatrix(stored.transpose());
    }

    @Override
    public Matrix times(Matrix other) {
        return times(other, 1);
    }

    @Override
    public Matrix times(Matrix other, double scalar) {
        return new ArakMatrix(stored.times(other.toSparse(), scalar));
    }

    @Override
    public Matrix add(Matrix other) {
        return add(other, 1, 1);
    }

    @Override
    public Matrix add(Matrix other, double alpha, double beta) {
        return new ArakMatrix(stored.add(other.toSparse(), alpha, beta));
    }

    @Override
    public int getRowCount() {
        return stored.getRowCount();
    }

    @Override
    public int getColumnCount() {
        return stored.getColumnCount();
    }

    @Override
    public void set(int row, int column, double value) {
        stored.set(row, column, value);
    }

    @Override
    public void add(int row, int column, double value) {
        stored.add(row, column, value);
    }

    @Override
    public Element addAndGetElement(int row, int column, double value) {
        return stored.addAndGetElement(row, column, value);
    }

    @Override
    public int addAndGetIndex(int row, int column, double value) {
        return stored.addAndGetIndex(row, column, value);
    }

    @Override
    public void setAtIndex(int index, double value) {
        stored.setAtIndex(index, value);
    }

    @Override
    public void setQuickAtIndex(int index, double value) {
        stored.setQuickAtIndex(index, value);
    }

    @Override
    public void addAtIndex(int index, double value) {
        stored.addAtIndex(index, value);
    }

    @Override
    public void addQuickAtIndex(int index, double value) {
        stored.addQuickAtIndex(index, value);
    }

    @Override
    public void reset() {
        stored.reset();
    }

    @Override
    public void iterateNonZeroValue(ElementHandler handler) {
        stored.iterateNonZeroValue(handler);
    }

    @Override
    public void iterateNonZeroValueOfColumn(int column, ElementHandler handler) {
        stored.iterateNonZeroValueOfColumn(column, handler);
    }

    @Override
    public DenseMatrix toDense() {
        return stored.toDense();
    }

    @Override
    public Matrix to(MatrixFactory factory) {
        return stored.to(factory);
    }

    @Override
    public Matrix copy(MatrixFactory factory) {
        return stored.copy(factory);
    }

    @Override
    public void print(PrintStream out) {
        stored.print(out);
    }

    @Override
    public void print(PrintStream out, List<String> rowNames, List<String> columnNames) {
        stored.print(out, rowNames, columnNames);
    }
}
