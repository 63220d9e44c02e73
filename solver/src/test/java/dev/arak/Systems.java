package dev.arak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseLayout;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.solver.supernodal.SupernodalSymbolic;
import dev.arak.solver.supernodal.Workload;
import dev.arak.solver.supernodal.plan.FactorPlan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.ejml.data.ZMatrixRMaj;
import org.ejml.dense.row.CommonOps_ZDRM;

/** Test matrices, and a judge of solutions that shares no code with the solver. */
final class Systems {
    enum Kind {
        DEFINITE(Method.CHOLESKY, Symmetry.HERMITIAN, true),
        DOMINANT_SYMMETRIC(Method.CHOLESKY, Symmetry.SYMMETRIC, true),
        HERMITIAN(Method.LDLT, Symmetry.HERMITIAN, false),
        SYMMETRIC(Method.LDLT, Symmetry.SYMMETRIC, false),
        GENERAL(Method.LU, Symmetry.GENERAL, false);

        final Method method;
        final Symmetry symmetry;
        final boolean dominant;

        Kind(Method method, Symmetry symmetry, boolean dominant) {
            this.method = method;
            this.symmetry = symmetry;
            this.dominant = dominant;
        }
    }

    private Systems() {}

    /** Nonsingular almost surely. Unless it is dominant, its diagonal is mostly zero and pairs of unknowns stand in. */
    static SparseMatrix random(Kind kind, int order, double density, boolean complex, Random random) {
        SparseMatrix.Builder builder = SparseMatrix.builder(order, kind.symmetry);
        for (int i = 0; i < order; i++) {
            for (int j = 0; j < (kind == Kind.GENERAL ? order : i + 1); j++) {
                boolean planted = i + j == order - 1;
                double re = random.nextDouble(-1, 1) + (planted && !kind.dominant ? 2 : 0);
                double im = i == j && kind.symmetry == Symmetry.HERMITIAN ? 0 : random.nextDouble(-1, 1);
                if (i == j && kind.dominant) {
                    re = 2 * order;
                } else if (!planted && random.nextDouble() > density) {
                    continue;
                }
                if (complex) {
                    builder.add(i, j, re, im);
                } else {
                    builder.add(i, j, re);
                }
            }
        }
        return builder.build();
    }

    static SparseMatrix of(double[][] rows) {
        SparseMatrix.Builder builder = SparseMatrix.builder(rows.length, rows[0].length);
        for (int i = 0; i < rows.length; i++) {
            for (int j = 0; j < rows[i].length; j++) {
                builder.add(i, j, rows[i][j]);
            }
        }
        return builder.build();
    }

    interface EntryFactor {
        double of(int row, int column);
    }

    /** The matrix with each stored entry multiplied by a real factor. */
    static SparseMatrix times(SparseMatrix a, EntryFactor factor) {
        double[] factors = new double[a.storedEntries()];
        for (int column = 0; column < a.columns(); column++) {
            for (int entry = a.columnStart(column); entry < a.columnStart(column + 1); entry++) {
                factors[entry] = factor.of(a.rowIndex(entry), column);
            }
        }
        double[] re = values(a, entry -> a.real(entry) * factors[entry]);
        return a.isComplex()
                ? a.withValues(re, values(a, entry -> a.imaginary(entry) * factors[entry]))
                : a.withValues(re);
    }

    private static double[] values(SparseMatrix a, IntToDoubleFunction value) {
        return IntStream.range(0, a.storedEntries()).mapToDouble(value).toArray();
    }

    static DenseMatrix rightHandSides(int rows, int columns, boolean complex) {
        Random random = new Random(rows);
        double[] re = random.doubles((long) rows * columns, -1, 1).toArray();
        return complex
                ? DenseMatrix.of(
                        rows, columns, re, random.doubles(re.length, -1, 1).toArray())
                : DenseMatrix.of(rows, columns, re);
    }

    static ZMatrixRMaj dense(DenseMatrix a) {
        ZMatrixRMaj dense = new ZMatrixRMaj(a.rows(), a.columns());
        for (int i = 0; i < a.rows(); i++) {
            for (int j = 0; j < a.columns(); j++) {
                dense.set(i, j, a.real(i, j), a.imaginary(i, j));
            }
        }
        return dense;
    }

    static SparseMatrix transposed(SparseMatrix stored, Transpose transpose) {
        if (transpose == Transpose.NONE) {
            return stored;
        }
        SparseMatrix a = stored.expanded();
        SparseMatrix.Builder builder = SparseMatrix.builder(a.rows(), a.rows());
        for (int column = 0; column < a.columns(); column++) {
            for (int entry = a.columnStart(column); entry < a.columnStart(column + 1); entry++) {
                double im = transpose == Transpose.PLAIN ? a.imaginary(entry) : -a.imaginary(entry);
                builder.add(column, a.rowIndex(entry), a.real(entry), im);
            }
        }
        return builder.build();
    }

    /** ‖b - A·x‖ / (‖A‖·‖x‖ + ‖b‖) in infinity norms, for the worst column. */
    static double backwardError(SparseMatrix stored, DenseMatrix x, DenseMatrix b) {
        SparseMatrix a = stored.expanded();
        double[] rowSums = new double[a.rows()];
        for (int entry = 0; entry < a.storedEntries(); entry++) {
            rowSums[a.rowIndex(entry)] += Math.hypot(a.real(entry), a.imaginary(entry));
        }
        DenseMatrix ax = a.multiply(x);
        double worst = 0;
        for (int column = 0; column < b.columns(); column++) {
            int j = column;
            double residual = largest(
                    b.rows(), i -> Math.hypot(b.real(i, j) - ax.real(i, j), b.imaginary(i, j) - ax.imaginary(i, j)));
            double scale = largest(b.rows(), i -> rowSums[i])
                            * largest(b.rows(), i -> Math.hypot(x.real(i, j), x.imaginary(i, j)))
                    + largest(b.rows(), i -> Math.hypot(b.real(i, j), b.imaginary(i, j)));
            worst = Math.max(worst, residual == 0 ? 0 : residual / scale);
        }
        return worst;
    }

    private static double largest(int count, IntToDoubleFunction value) {
        return IntStream.range(0, count).mapToDouble(value).max().orElse(0);
    }

    static double conditionNumber(SparseMatrix a) {
        ZMatrixRMaj matrix = dense(a.toDense());
        ZMatrixRMaj inverse = matrix.createLike();
        CommonOps_ZDRM.invert(matrix.copy(), inverse);
        return norm1(matrix) * norm1(inverse);
    }

    private static double norm1(ZMatrixRMaj a) {
        return largest(
                a.numCols,
                j -> IntStream.range(0, a.numRows)
                        .mapToDouble(i -> Math.hypot(a.getReal(i, j), a.getImag(i, j)))
                        .sum());
    }

    /** Fails if a thread of Arak's outlives the moment that idle ones stay for. */
    static void awaitNoThreads() {
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (thread.getName().startsWith("arak-")) {
                assertThatCode(() -> thread.join(5000)).doesNotThrowAnyException();
                assertThat(thread.isAlive()).isFalse();
            }
        }
    }

    static FactorPlan plan(Analysis analysis) {
        return ((SupernodalSymbolic) analysis.analyzed.symbolic()).plan();
    }

    /** The layout of a matrix's stored entries. */
    static SparseLayout layout(SparseMatrix a) {
        return SparseLayout.ofCompressedColumns(a.rows(), a.symmetry(), a.columnStarts(), a.rowIndices(), 0);
    }

    /** Grids of the given sides on the diagonal, each coupled to the one before, with rows and columns shuffled. */
    static SparseMatrix blockTriangular(boolean complex, Random random, int... sides) {
        int order = IntStream.of(sides).map(side -> side * side * side).sum();
        List<Integer> rows = new ArrayList<>(IntStream.range(0, order).boxed().toList());
        List<Integer> columns = new ArrayList<>(rows);
        Collections.shuffle(rows, random);
        Collections.shuffle(columns, random);
        SparseMatrix.Builder builder = SparseMatrix.builder(order, order);
        int start = 0;
        for (int side : sides) {
            SparseMatrix grid = Workload.grid(side, 3, true).expanded();
            for (int j = 0; j < grid.rows(); j++) {
                for (int entry = grid.columnStart(j); entry <= grid.columnStart(j + 1) - (start > 0 ? 0 : 1); entry++) {
                    boolean inside = entry < grid.columnStart(j + 1);
                    int row = rows.get(inside ? start + grid.rowIndex(entry) : random.nextInt(start));
                    double re = (inside ? grid.real(entry) : 1) * random.nextDouble(0.5, 1);
                    if (complex) {
                        builder.add(row, columns.get(start + j), re, random.nextDouble(-0.1, 0.1));
                    } else {
                        builder.add(row, columns.get(start + j), re);
                    }
                }
            }
            start += grid.rows();
        }
        return builder.build();
    }

    static SparseMatrix chain(int order) {
        SparseMatrix.Builder a = SparseMatrix.builder(order, Symmetry.SYMMETRIC).add(0, 0, 2.5);
        for (int i = 1; i < order; i++) {
            a.add(i, i, 2.5).add(i, i - 1, -1);
        }
        return a.build();
    }
}
