package dev.arak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Every number that a fit returns, against an exact reference. The matrices have small whole entries, so their ranks are clear, and
 * then their rows and columns get units up to twenty decades apart. A refusal fails too.
 */
class SeededFitTest {
    private static final int PROBLEMS = Integer.getInteger("arak.sequences", 250);
    private static final long FIRST_SEED = Long.getLong("arak.sequences.seed", 0);
    private static final double TOLERANCE = 1e-9;

    @Test
    void fitsRanksNullSpacesAndCovariancesAreRight() {
        List<String> faults = new ArrayList<>();
        for (long seed = FIRST_SEED; seed < FIRST_SEED + PROBLEMS; seed++) {
            Problem problem = new Problem(new SplittableRandom(seed));
            try {
                problem.check();
            } catch (AssertionError | RuntimeException fault) {
                faults.add("seed " + seed + ", " + problem + ": "
                        + String.valueOf(fault).replaceAll("\\s+", " "));
            }
        }
        assertThat(faults).as("%d faults", faults.size()).isEmpty();
    }

    private static final class Problem {
        private final SplittableRandom random;
        private final int rows;
        private final int columns;
        private final int parts;
        private final boolean hermitian;
        private final int rowUnits;
        private final int columnUnits;
        private final double damping;
        private final SparseMatrix a;
        private final DenseMatrix b;

        Problem(SplittableRandom random) {
            this.random = random;
            hermitian = random.nextInt(6) == 0;
            parts = random.nextInt(4) == 0 ? 2 : 1;
            columns = random.nextInt(1, 11);
            rows = hermitian ? columns : random.nextInt(1, 20);
            rowUnits = hermitian ? 0 : random.nextInt(3);
            columnUnits = random.nextInt(3);
            damping = random.nextInt(6) == 0 && rowUnits + columnUnits == 0 ? Math.pow(10, -random.nextInt(9)) : 0;
            double[][][] entries = entries();
            double[] across = units(columns, columnUnits);
            double[] down = hermitian ? across : units(rows, rowUnits);
            SparseMatrix.Builder matrix = SparseMatrix.builder(rows, columns);
            SparseMatrix.Builder side = SparseMatrix.builder(rows, 1);
            for (int i = 0; i < rows; i++) {
                for (int j = 0; j < columns; j++) {
                    if (entries[i][j][0] != 0 || entries[i][j][1] != 0 || i + j == 0) {
                        add(matrix, i, j, entries[i][j], down[i] * across[j]);
                    }
                }
                add(side, i, 0, new double[] {random.nextDouble(-1, 1), random.nextDouble(-1, 1)}, down[i]);
            }
            a = matrix.build();
            b = side.build().toDense();
        }

        /** A sum of sparse outer products, of which there may be too few for full rank. */
        private double[][][] entries() {
            double[][][] sum = new double[rows][columns][2];
            double density = random.nextDouble(0.15, 0.8);
            for (int term = random.nextInt(1, 3 * Math.min(rows, columns) + 1); term > 0; term--) {
                double[][] u = whole(rows, density);
                double[][] v = hermitian ? u : whole(columns, density);
                int sign = random.nextInt(3) == 0 ? -1 : 1;
                for (int i = 0; i < rows; i++) {
                    for (int j = 0; j < columns; j++) {
                        sum[i][j][0] += sign * (u[i][0] * v[j][0] + u[i][1] * v[j][1]);
                        sum[i][j][1] += sign * (u[i][1] * v[j][0] - u[i][0] * v[j][1]);
                    }
                }
            }
            return sum;
        }

        private double[][] whole(int length, double density) {
            double[][] vector = new double[length][2];
            for (double[] entry : vector) {
                for (int part = 0; part < parts; part++) {
                    entry[part] = random.nextDouble() < density / parts ? random.nextInt(-3, 4) : 0;
                }
            }
            return vector;
        }

        /** All alike, one far off, or all spread. */
        private double[] units(int count, int kind) {
            int odd = random.nextInt(count);
            return IntStream.range(0, count)
                    .map(k -> kind == 2 ? random.nextInt(-17, 18) : kind == 1 && k == odd ? random.nextInt(-30, 67) : 0)
                    .mapToDouble(exponent -> Math.scalb(1.0, exponent))
                    .toArray();
        }

        private void add(SparseMatrix.Builder builder, int i, int j, double[] entry, double unit) {
            if (parts == 2) {
                builder.add(i, j, unit * entry[0], unit * entry[1]);
            } else {
                builder.add(i, j, unit * entry[0]);
            }
        }

        void check() {
            ExactFit exact = new ExactFit(a, damping);
            try (LeastSquares factor =
                    Arak.leastSquares(a, Options.builder().damping(damping).build())) {
                assertThat(factor.rank()).as("rank").isEqualTo(exact.rank());
                LeastSquaresFit fit = factor.fit(b);
                double[] expected = exact.solve(b);
                assertThat(distance(column(fit.x(), 0), expected))
                        .as("x")
                        .isLessThanOrEqualTo(TOLERANCE * norm(expected) + 1e-60);
                assertThat(fit.backwardError()).isBetween(0.0, 2e-13);
                checkResidual(fit.x(), column(b, 0), column(fit.residual(), 0), "residual");
                checkNullSpace(factor, exact.rank());
                checkCovariance(factor, exact);
            }
        }

        /** That b − A·x is r, in each row against its own terms. */
        private void checkResidual(DenseMatrix x, double[] side, double[] r, String what) {
            double[] product = column(a.multiply(x), 0);
            DenseMatrix dense = a.toDense();
            for (int at = 0; at < r.length; at++) {
                int i = at / parts;
                double terms = IntStream.range(0, columns)
                        .mapToDouble(j -> modulus(dense, i, j) * modulus(x, j, 0))
                        .sum();
                assertThat(Math.abs(side[at] - product[at] - r[at]))
                        .as(what)
                        .isLessThanOrEqualTo(1e-14 * (terms + Math.abs(side[at])));
            }
        }

        private void checkNullSpace(LeastSquares factor, int rank) {
            DenseMatrix basis = factor.nullSpace();
            assertThat(basis.columns()).isEqualTo(columns - rank);
            DenseMatrix image = a.multiply(basis);
            DenseMatrix dense = a.toDense();
            for (int k = 0; k < basis.columns(); k++) {
                for (int i = 0; i < rows; i++) {
                    int row = i;
                    double length = IntStream.range(0, columns)
                            .mapToDouble(j -> modulus(dense, row, j))
                            .sum();
                    assertThat(modulus(image, i, k)).as("null vector").isLessThanOrEqualTo(TOLERANCE * length);
                }
                for (int other = 0; other <= k; other++) {
                    double apart =
                            distance(column(basis, k), other < k ? column(basis, other) : new double[parts * columns]);
                    assertThat(Math.abs(apart * apart - (other < k ? 2 : 1)))
                            .as("orthonormal")
                            .isLessThan(1e-12);
                }
            }
            int[] dependent = factor.dependentColumns();
            assertThat(dependent).as("dependent").hasSize(columns - rank).isSorted();
            SparseMatrix.Builder rest = SparseMatrix.builder(rows, columns);
            for (int j = 0; j < columns && dependent.length > 0; j++) {
                for (int i = 0; i < rows; i++) {
                    add(
                            rest,
                            i,
                            j,
                            new double[] {dense.real(i, j), dense.imaginary(i, j)},
                            Arrays.binarySearch(dependent, j) < 0 ? 1 : 0);
                }
            }
            assertThat(new ExactFit(rest.build(), 0).rank())
                    .as("the other columns")
                    .isEqualTo(dependent.length > 0 ? rank : 0);
        }

        private void checkCovariance(LeastSquares factor, ExactFit exact) {
            if (exact.rank() < columns) {
                assertThatThrownBy(factor::covarianceDiagonal).isInstanceOf(SingularMatrixException.class);
                return;
            }
            int j = random.nextInt(columns);
            SparseMatrix.Builder positions = SparseMatrix.builder(columns, columns);
            IntStream.range(0, columns).forEach(i -> positions.add(i, j, 1));
            double[] found = column(factor.covarianceAt(positions.build()).toDense(), j);
            DenseMatrix diagonal = factor.covarianceDiagonal().toDense();
            double[] expected = exact.covariances(j);
            for (int at = 0; at < found.length; at++) {
                int i = at / parts;
                double variance = exact.covariances(i)[parts * i];
                assertThat(Math.abs(diagonal.real(i, i) / variance - 1))
                        .as("variance")
                        .isLessThan(TOLERANCE);
                assertThat(Math.abs(found[at] - expected[at]))
                        .as("covariance")
                        .isLessThan(TOLERANCE * Math.sqrt(variance * expected[parts * j]));
            }
        }

        private double[] column(DenseMatrix x, int j) {
            return IntStream.range(0, parts * x.rows())
                    .mapToDouble(at -> at % parts == 0 ? x.real(at / parts, j) : x.imaginary(at / parts, j))
                    .toArray();
        }

        private static double modulus(DenseMatrix x, int i, int j) {
            return Math.hypot(x.real(i, j), x.imaginary(i, j));
        }

        private static double distance(double[] one, double[] other) {
            return norm(IntStream.range(0, one.length)
                    .mapToDouble(i -> one[i] - other[i])
                    .toArray());
        }

        private static double norm(double[] x) {
            return Arrays.stream(x).reduce(0, Math::hypot);
        }

        @Override
        public String toString() {
            return "%d by %d%s%s, units %d and %d, damping %.0e"
                    .formatted(
                            rows,
                            columns,
                            parts == 2 ? ", complex" : "",
                            hermitian ? ", Hermitian" : "",
                            rowUnits,
                            columnUnits,
                            damping);
        }
    }
}
