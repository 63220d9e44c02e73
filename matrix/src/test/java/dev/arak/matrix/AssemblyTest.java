package dev.arak.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Elements, prescribed values, products and sums, against dense arithmetic on small whole numbers, which is exact. */
class AssemblyTest {
    private static final int ORDER = 7;

    private final Random random = new Random(3);

    private double[][] element(int size, double mirror) {
        double[][] element = new double[size][size];
        for (int i = 0; i < size; i++) {
            for (int j = 0; j <= i; j++) {
                element[i][j] = i == j && mirror < 0 ? 0 : random.nextInt(-9, 10);
                element[j][i] = i == j ? element[i][j] : mirror == 0 ? random.nextInt(-9, 10) : mirror * element[i][j];
            }
        }
        return element;
    }

    private static double mirror(Symmetry symmetry, boolean imaginary) {
        return symmetry == Symmetry.GENERAL
                ? 0
                : symmetry == Symmetry.SKEW_SYMMETRIC || (imaginary && symmetry == Symmetry.HERMITIAN) ? -1 : 1;
    }

    private SparseMatrix full(Symmetry symmetry) {
        return SparseMatrix.builder(ORDER, symmetry)
                .addElement(
                        IntStream.range(0, ORDER).toArray(),
                        element(ORDER, mirror(symmetry, false)),
                        element(ORDER, mirror(symmetry, true)))
                .build();
    }

    private double[] whole(int length) {
        return random.ints(length, -5, 6).asDoubleStream().toArray();
    }

    private static void assertEntries(DenseMatrix actual, double[] real, double[] imaginary) {
        for (int at = 0; at < real.length; at++) {
            assertThat(actual.real(at % actual.rows(), at / actual.rows()) - real[at])
                    .isZero();
            assertThat(actual.imaginary(at % actual.rows(), at / actual.rows()) - imaginary[at])
                    .isZero();
        }
    }

    @ParameterizedTest
    @EnumSource(Symmetry.class)
    void elementsWithSkippedAndRepeatedUnknownsAreSummed(Symmetry symmetry) {
        int[] rows = IntStream.range(0, ORDER * ORDER).map(k -> 1 + k % ORDER).toArray();
        int[] columns =
                IntStream.range(0, ORDER * ORDER).map(k -> 1 + k / ORDER).toArray();
        SparseLayout both = SparseLayout.ofTriplets(ORDER, symmetry, rows, columns, rows.length, 1);
        List<SparseLayout> layouts = symmetry == Symmetry.GENERAL
                ? List.of(both)
                : List.of(both, both.only(Triangle.UPPER), both.only(Triangle.LOWER));
        double[][][] values = new double[layouts.size()][2][rows.length];
        double[][] expected = new double[2][rows.length];
        SparseMatrix.Builder builder = SparseMatrix.builder(ORDER, symmetry);
        for (int count = 0; count < 30; count++) {
            int[] unknowns = random.ints(4, -1, ORDER).toArray();
            double[][][] parts = {element(4, mirror(symmetry, false)), element(4, mirror(symmetry, true))};
            for (int k = 0; k < 32; k++) {
                int i = k % 4;
                int j = k / 4 % 4;
                if (unknowns[i] >= 0 && unknowns[j] >= 0) {
                    expected[k / 16][unknowns[i] + ORDER * unknowns[j]] += parts[k / 16][i][j];
                }
                if (j > i && symmetry != Symmetry.GENERAL) {
                    parts[k / 16][i][j] = Double.NaN;
                }
            }
            builder.addElement(unknowns, parts[0], parts[1]);
            for (int k = 0; k < layouts.size(); k++) {
                layouts.get(k)
                        .addElement(
                                Arrays.stream(unknowns)
                                        .map(unknown -> unknown + 1)
                                        .toArray(),
                                parts[0],
                                parts[1],
                                values[k][0],
                                values[k][1]);
            }
        }
        assertEntries(builder.build().toDense(), expected[0], expected[1]);
        for (int k = 0; k < layouts.size(); k++) {
            assertEntries(layouts.get(k).matrix(values[k][0], values[k][1]).toDense(), expected[0], expected[1]);
        }
    }

    @Test
    void aRefusedElementLeavesNoTrace() {
        double[][] spring = {{1}, {-1, 1}};
        SparseMatrix.Builder builder = SparseMatrix.builder(3, Symmetry.SYMMETRIC)
                .addElement(new int[] {1, 0}, spring)
                .addElement(new int[] {1, 2}, spring);
        SparseMatrix a = builder.build();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.addElement(new int[] {0, 3}, spring))
                .withMessageContaining("unknowns[1] is 3");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.addElement(new int[] {0, 1}, new double[][] {{1}, {1, Double.NaN}}))
                .withMessageContaining("finite");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.addElement(new int[] {0, 1}, new double[][] {{1}, {1}}))
                .withMessageContaining("a row of the element");
        assertThat(builder.build()).isEqualTo(a);

        SparseLayout layout =
                SparseLayout.ofCompressedColumns(3, Symmetry.SYMMETRIC, a.columnStarts(), a.rowIndices(), 0);
        double[] values = a.realValues();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> layout.addElement(new int[] {0, 2}, spring, values))
                .withMessageContaining("no place in the layout");
        assertThat(values).isEqualTo(a.realValues());
    }

    @ParameterizedTest
    @EnumSource(Symmetry.class)
    void productsInPlaceAndComplexSumsAreRight(Symmetry symmetry) {
        SparseMatrix a = full(symmetry);
        DenseMatrix dense = a.toDense();
        for (boolean transposed : new boolean[] {false, true}) {
            double[] xRe = whole(ORDER), xIm = whole(ORDER), yRe = whole(ORDER), yIm = whole(ORDER);
            double[] re = Arrays.stream(yRe).map(y -> -3 * y).toArray();
            double[] im = Arrays.stream(yIm).map(y -> -3 * y).toArray();
            for (int i = 0; i < ORDER; i++) {
                for (int j = 0; j < ORDER; j++) {
                    double aRe = transposed ? dense.real(j, i) : dense.real(i, j);
                    double aIm = transposed ? dense.imaginary(j, i) : dense.imaginary(i, j);
                    re[i] += 2 * (aRe * xRe[j] - aIm * xIm[j]);
                    im[i] += 2 * (aRe * xIm[j] + aIm * xRe[j]);
                }
            }
            if (transposed) {
                a.multiplyTransposed(2, xRe, xIm, -3, yRe, yIm);
            } else {
                a.multiply(2, xRe, xIm, -3, yRe, yIm);
            }
            assertEntries(DenseMatrix.of(ORDER, 1, yRe, yIm), re, im);
        }
        for (Symmetry others : Symmetry.values()) {
            SparseMatrix b = full(others);
            DenseMatrix term = b.toDense();
            double[] re = new double[ORDER * ORDER];
            double[] im = new double[re.length];
            for (int at = 0; at < re.length; at++) {
                int i = at % ORDER;
                int j = at / ORDER;
                re[at] = dense.real(i, j) + 2 * term.real(i, j) - 3 * term.imaginary(i, j);
                im[at] = dense.imaginary(i, j) + 2 * term.imaginary(i, j) + 3 * term.real(i, j);
            }
            assertEntries(a.plus(2, 3, b).toDense(), re, im);
            assertThat(a.plus(2, 3, b).symmetry())
                    .isEqualTo(symmetry == others && others != Symmetry.HERMITIAN ? symmetry : Symmetry.GENERAL);
        }
    }

    @Test
    void aProductTakesAnyShapeAndRefusesWhatDoesNotFit() {
        SparseMatrix a = SparseMatrix.builder(1, 2).add(0, 0, 2).add(0, 1, 3).build();
        double[] y = {Double.NaN, Double.NaN};
        a.multiplyTransposed(1, new double[] {2}, 0, y);
        assertThat(y).containsExactly(4, 6);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> a.multiply(1, y, 0, y))
                .withMessage("x needs 2 entries, and y 1");
        double[] x = whole(ORDER);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> full(Symmetry.GENERAL).multiply(1, x, 0, x))
                .withMessageContaining("of its own");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> full(Symmetry.GENERAL).multiply(1, x, 0, x.clone()))
                .withMessageContaining("complex");
    }

    @ParameterizedTest
    @EnumSource(value = Symmetry.class, names = "SKEW_SYMMETRIC", mode = EnumSource.Mode.EXCLUDE)
    void aSolutionWithPrescribedValuesSolvesTheChangedSystem(Symmetry symmetry) {
        SparseMatrix a = full(symmetry);
        DenseMatrix x = DenseMatrix.of(ORDER, 2, whole(2 * ORDER), whole(2 * ORDER));
        int[] given = {5, 1, 5};
        DenseMatrix values = DenseMatrix.of(
                3,
                2,
                IntStream.range(0, 6)
                        .mapToDouble(k -> x.real(given[k % 3], k / 3))
                        .toArray(),
                IntStream.range(0, 6)
                        .mapToDouble(k -> x.imaginary(given[k % 3], k / 3))
                        .toArray());
        SparseMatrix changed = a.withPrescribed(given);
        DenseMatrix side = a.prescribedSide(given, values, a.multiply(x));
        assertEntries(changed.multiply(x), side.arrays().real(), side.arrays().imaginary());
        assertThat(changed.symmetry()).isEqualTo(symmetry);
        assertThat(changed.hasSamePattern(a)).isTrue();
        assertThat(changed.toDense().realColumn(1)).containsExactly(0, 1, 0, 0, 0, 0, 0);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> a.prescribedSide(given, DenseMatrix.of(3, 2, new double[] {1, 1, 2, 1, 1, 1}), x))
                .withMessageContaining("prescribed twice");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> a.withPrescribed(new int[] {ORDER}))
                .withMessageContaining("cannot include 7");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> a.prescribedSide(given, x, x))
                .withMessageContaining("a row for each");
    }
}
