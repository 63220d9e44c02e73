package dev.arak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.junit.jupiter.api.Test;

/** Every number that an eigenproblem returns, against a dense solver. A refusal fails too, unless too many eigenvalues were asked for. */
class SeededEigenTest {
    private static final int PROBLEMS = Integer.getInteger("arak.sequences", 250);
    private static final long FIRST_SEED = Long.getLong("arak.sequences.seed", 0);

    private enum Family {
        INDEFINITE,
        FREE,
        MASSLESS,
        LOW_RANK_MASS,
        PENALTIES,
        CLUSTERED,
        BUCKLING
    }

    @Test
    void noEigenvalueIsMissedAndEachPairIsRight() {
        List<String> faults = new ArrayList<>();
        Set<Family> seen = EnumSet.noneOf(Family.class);
        for (long seed = FIRST_SEED; seed < FIRST_SEED + PROBLEMS; seed++) {
            Case problem = new Case(new SplittableRandom(seed));
            seen.add(problem.family);
            try {
                problem.check();
            } catch (AssertionError | RuntimeException fault) {
                faults.add("seed " + seed + ", " + problem.story + ": "
                        + String.valueOf(fault).replaceAll("\\s+", " "));
            }
        }
        assertThat(faults).as("%d faults", faults.size()).isEmpty();
        assertThat(seen).hasSize(PROBLEMS < 100 ? seen.size() : Family.values().length);
    }

    private static final class Case {
        private final SplittableRandom random;
        private final Family family;
        private final boolean complex;
        private final int order;
        private final int copies;
        private final SparseMatrix k;
        private final SparseMatrix m;
        private final double unit;
        private String story;

        Case(SplittableRandom random) {
            this.random = random;
            family = List.of(Family.values()).get(random.nextInt(Family.values().length));
            complex = random.nextInt(4) == 0;
            copies = random.nextInt(4) == 0 ? random.nextInt(2, 22) : 1;
            order = random.nextInt(1, 2 + (complex ? 40 : 90) / copies);
            unit = Math.scalb(1.0, random.nextInt(-40, 40));
            k = switch (family) {
                case INDEFINITE -> matrix(2 * order, true, row -> 0);
                case FREE -> matrix(Math.max(0, order - random.nextInt(1, 7)), false, row -> 0);
                case PENALTIES -> matrix(2 * order, false, row -> row % 5 == 1 ? 1e20 : 0.1);
                case CLUSTERED -> matrix(2 * order, false, row -> 1e5);
                default -> matrix(2 * order, false, row -> 0.1);
            };
            m = switch (family) {
                case MASSLESS -> matrix(0, false, row -> row % 3 == 0 ? 1 + row % 4 : 0);
                case LOW_RANK_MASS -> matrix(1 + order / 3, false, row -> 0);
                case BUCKLING -> matrix(random.nextInt(1, 2 * order + 1), true, row -> 0);
                case CLUSTERED -> matrix(0, false, row -> 1);
                default -> matrix(random.nextInt(2) * order, false, row -> 1 + row % 3);
            };
            story = family + (complex ? ", complex, " : ", ") + copies + " of order " + order;
        }

        /** Copies of a diagonal plus outer products of sparse whole vectors, so that ranks are exact. */
        private SparseMatrix matrix(int terms, boolean signed, IntToDoubleFunction diagonal) {
            SparseMatrix.Builder builder = SparseMatrix.builder(order * copies, Symmetry.HERMITIAN);
            for (int term = 0; term < terms; term++) {
                int[] unknowns = random.ints(3, 0, order).toArray();
                double[] re = random.ints(3, -3, 4).asDoubleStream().toArray();
                double[] im = random.ints(3, complex ? -2 : 0, complex ? 3 : 1)
                        .asDoubleStream()
                        .toArray();
                int sign = signed && random.nextInt(3) == 0 ? -1 : 1;
                double[][] real = new double[3][3];
                double[][] imaginary = new double[3][3];
                for (int at = 0; at < 9; at++) {
                    real[at / 3][at % 3] = sign * (re[at / 3] * re[at % 3] + im[at / 3] * im[at % 3]);
                    imaginary[at / 3][at % 3] = sign * (im[at / 3] * re[at % 3] - re[at / 3] * im[at % 3]);
                }
                for (int copy = 0; copy < copies; copy++) {
                    int offset = copy * order;
                    int[] own = Arrays.stream(unknowns)
                            .map(unknown -> unknown + offset)
                            .toArray();
                    if (complex) {
                        builder.addElement(own, real, imaginary);
                    } else {
                        builder.addElement(own, real);
                    }
                }
            }
            for (int row = 0; row < order * copies; row++) {
                builder.add(row, row, diagonal.applyAsDouble(row % order));
            }
            return builder.build();
        }

        /** The first copy, in real form. */
        private DMatrixRMaj dense(SparseMatrix a) {
            DenseMatrix whole = a.toDense();
            DMatrixRMaj real = new DMatrixRMaj(2 * order, 2 * order);
            for (int i = 0; i < 2 * order; i++) {
                for (int j = 0; j < 2 * order; j++) {
                    real.set(
                            i,
                            j,
                            i % 2 == j % 2
                                    ? whole.real(i / 2, j / 2)
                                    : (i % 2 - j % 2) * whole.imaginary(i / 2, j / 2));
                }
            }
            return real;
        }

        /** From the eigenvalues 1 / (λ + c) of L⁻¹·M·L⁻ᵀ, where K + c·M = L·Lᵀ. Those of penalties count as infinite. */
        private double[] reference() {
            double c = family == Family.INDEFINITE
                    ? 1 + CommonOps_DDRM.elementSumAbs(dense(k)) / order * 8
                    : family == Family.FREE ? 1 : 0;
            var cholesky = DecompositionFactory_DDRM.chol(true);
            assertThat(cholesky.decompose(dense(k.plus(c, m)))).isTrue();
            DMatrixRMaj inverse = cholesky.getT(null);
            org.ejml.dense.row.decomposition.TriangularSolver_DDRM.invertLower(inverse.data, 2 * order);
            var eigen = DecompositionFactory_DDRM.eig(false, true);
            assertThat(eigen.decompose(
                            CommonOps_DDRM.multTransB(CommonOps_DDRM.mult(inverse, dense(m), null), inverse, null)))
                    .isTrue();
            double[] twice = IntStream.range(0, 2 * order)
                    .mapToDouble(j -> eigen.getEigenvalue(j).real)
                    .filter(mu -> mu > 1e-10)
                    .map(mu -> 1 / mu - c)
                    .sorted()
                    .toArray();
            return IntStream.range(0, twice.length / 2 * copies)
                    .mapToDouble(j -> twice[2 * (j / copies)])
                    .toArray();
        }

        void check() {
            double[] all = reference();
            Options options = Options.builder()
                    .engine(random.nextBoolean() ? Engine.SUPERNODAL : Engine.COLUMN)
                    .build();
            SparseMatrix scaled = Systems.times(k, (row, column) -> unit);
            Eigenproblem problem = Arak.eigenproblem(scaled, m, options);
            if (all.length < k.rows() && family != Family.PENALTIES && (all.length == 0 || random.nextInt(5) == 0)) {
                story += ", one more than " + all.length;
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> {
                            if (family == Family.BUCKLING) {
                                problem.buckling(all.length + 1);
                            } else {
                                problem.lowest(all.length + 1);
                            }
                        })
                        .withMessageContaining("the pencil has " + all.length + " ");
                return;
            }
            int count = random.nextInt(5) == 0 ? all.length : random.nextInt(1, all.length + 1);
            double centre = all[random.nextInt(all.length)] + (random.nextBoolean() ? 0 : random.nextDouble(-1, 1));
            int kind = family == Family.BUCKLING ? 3 : random.nextInt(3);
            story += ", " + List.of("lowest", "nearest", "between", "buckling").get(kind) + " " + count + " at "
                    + centre;
            double low = centre - random.nextDouble(0.01, 9);
            double high = centre + random.nextDouble(0.01, 9);
            Eigenpairs pairs = switch (kind) {
                case 0 -> problem.lowest(count);
                case 1 -> problem.nearest(count, unit * centre);
                case 2 -> problem.between(unit * low, unit * high);
                default -> problem.buckling(count);
            };
            DoubleUnaryOperator rank = value -> kind == 1 ? Math.abs(value - centre) : value;
            double[] expected = kind == 2
                    ? DoubleStream.of(all)
                            .filter(value -> low < value && value < high)
                            .toArray()
                    : DoubleStream.of(all).map(rank).sorted().limit(count).toArray();
            double[] found = DoubleStream.of(pairs.values())
                    .map(value -> rank.applyAsDouble(value / unit))
                    .sorted()
                    .toArray();
            assertThat(pairs.values()).isSorted().hasSameSizeAs(expected);
            for (int j = 0; j < found.length; j++) {
                assertThat(found[j])
                        .as("value %d", j)
                        .isCloseTo(expected[j], within(1e-9 * (1 + Math.abs(centre) + Math.abs(expected[j]))));
            }
            Systems.assertEigenpairs(scaled, m, family == Family.BUCKLING ? scaled : m, pairs);
        }
    }
}
