package dev.arak.solver.eigen;

import static dev.arak.kernels.band.Basis.WIDTH;

import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.vectors.Vector;
import dev.arak.threads.Workers;
import java.util.Arrays;

/**
 * A Hermitian matrix as a real symmetric one, by rows, for products with blocks. In a complex pencil a vector holds each
 * entry's real and imaginary part in turn.
 */
final class RealForm {
    private static final int LANES = 8;

    private final int[] starts;
    private final int[] columns;
    private final double[] values;
    private final Workers workers;

    /** The sum of each row's moduli, and the largest of those. */
    final double[] rowNorms;

    final double norm;

    RealForm(SparseMatrix lower, int parts, Workers workers) {
        this.workers = workers;
        long most = 2L * lower.storedEntries() * parts * parts;
        Heap.admit(2 * (Integer.BYTES + Double.BYTES) * most, "the eigenproblem");
        SparseMatrix a = lower.expanded();
        int entries = 0;
        for (int entry = 0; entry < a.storedEntries(); entry++) {
            entries =
                    Math.addExact(entries, parts * ((a.real(entry) == 0 ? 0 : 1) + (a.imaginary(entry) == 0 ? 0 : 1)));
        }
        starts = new int[parts * a.rows() + 1];
        columns = new int[entries];
        values = new double[entries];
        rowNorms = new double[a.rows()];
        for (int row = 0; row < parts * a.rows(); row++) {
            copyRow(a, row, parts);
        }
        norm = Arrays.stream(rowNorms).max().orElse(0);
    }

    /** A row is the conjugate of a column. */
    private void copyRow(SparseMatrix a, int row, int parts) {
        int part = row % parts;
        starts[row + 1] = starts[row];
        for (int entry = a.columnStart(row / parts), end = a.columnStart(row / parts + 1); entry < end; entry++) {
            append(row, parts * a.rowIndex(entry) + part, a.real(entry));
            append(row, parts * a.rowIndex(entry) + 1 - part, (1 - 2 * part) * a.imaginary(entry));
            rowNorms[row / parts] += part == 0 ? Vector.modulus(a.real(entry), a.imaginary(entry)) : 0;
        }
    }

    private void append(int row, int column, double value) {
        if (value != 0) {
            columns[starts[row + 1]] = column;
            values[starts[row + 1]++] = value;
        }
    }

    int entries() {
        return values.length;
    }

    void multiply(double[] x, double[] y) {
        multiply(x, y, false);
    }

    /** y = |A|·x */
    void multiplyModuli(double[] x, double[] y) {
        multiply(x, y, true);
    }

    private void multiply(double[] x, double[] y, boolean moduli) {
        workers.each((long) (values.length + starts.length) * WIDTH / 4, starts.length - 1, (from, to) -> {
            for (int row = from; row < to; row++) {
                for (int lane = 0; lane < WIDTH; lane += LANES) {
                    multiplyRow(row, lane, x, y, moduli);
                }
            }
        });
    }

    private void multiplyRow(int row, int lane, double[] x, double[] y, boolean moduli) {
        double s0 = 0, s1 = 0, s2 = 0, s3 = 0, s4 = 0, s5 = 0, s6 = 0, s7 = 0;
        for (int k = starts[row], end = starts[row + 1]; k < end; k++) {
            double value = moduli ? Math.abs(values[k]) : values[k];
            int from = columns[k] * WIDTH + lane;
            s0 += value * x[from];
            s1 += value * x[from + 1];
            s2 += value * x[from + 2];
            s3 += value * x[from + 3];
            s4 += value * x[from + 4];
            s5 += value * x[from + 5];
            s6 += value * x[from + 6];
            s7 += value * x[from + 7];
        }
        int to = row * WIDTH + lane;
        y[to] = s0;
        y[to + 1] = s1;
        y[to + 2] = s2;
        y[to + 3] = s3;
        y[to + 4] = s4;
        y[to + 5] = s5;
        y[to + 6] = s6;
        y[to + 7] = s7;
    }
}
