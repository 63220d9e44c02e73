package dev.arak.kernels.fp64.micro;

import static dev.arak.kernels.fp64.micro.Sliver.ROWS;
import static dev.arak.kernels.fp64.micro.Sliver.TILE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each vector micro-kernel against its plain twin. */
class MicroKernelsTest {
    private static final MicroKernels PLAIN = MicroKernels.of(false);
    private static final MicroKernels VECTOR = FencedMicroKernels.create();

    private final Random random = new Random(1);
    private final double[] a = random.doubles(1000, -1, 1).toArray();
    private final double[] b = random.doubles(1000, -1, 1).toArray();

    private void assertTwinsAgree(boolean writes, BiConsumer<MicroKernels, double[]> kernel) {
        double[] before = random.doubles(1000, -1, 1).toArray();
        double[] plain = before.clone();
        double[] vector = before.clone();
        kernel.accept(PLAIN, plain);
        kernel.accept(VECTOR, vector);
        assertThat(vector).isEqualTo(plain);
        assertThat(!Arrays.equals(plain, before)).isEqualTo(writes);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 5, 16, 37})
    void products(int depth) {
        assertTwinsAgree(true, (micro, c) -> micro.multiply(1, a, ROWS, 0, b, 3, depth, c, 2 * ROWS, 0));
        assertTwinsAgree(depth > 0, (micro, y) -> micro.subtractProduct(a, ROWS, depth, b, y, ROWS));
        assertTwinsAgree(depth > 0, (micro, y) -> {
            for (int i = 0; i < 4; i += micro.streams()) {
                micro.subtractProducts(a, i * 2 * ROWS, 2 * ROWS, depth, b, y, (1 + i * 3) * ROWS, 3 * ROWS);
            }
        });
        assertTwinsAgree(depth > 0, (micro, c) -> micro.scale(c, ROWS, depth, b));
        assertTwinsAgree(depth > 0, (micro, x) -> {
            double[] sums = new double[depth * micro.lanes()];
            micro.addTransposedProduct(a, ROWS, depth, b, ROWS, sums);
            for (int i = 0; i < 4; i += micro.streams()) {
                micro.addTransposedProducts(a, i * 2 * ROWS, 2 * ROWS, depth, b, i * 3 * ROWS, 3 * ROWS, sums);
            }
            for (int i = 0; i < sums.length; i++) {
                x[i / micro.lanes()] += sums[i];
            }
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 5, 21})
    void sliversMultipliedTogetherHaveTheBitsOfEachAlone(int depth) {
        int aGap = (depth + 3) * ROWS;
        int cGap = (TILE + 1) * ROWS;
        for (int slivers = 1; slivers <= VECTOR.span(); slivers++) {
            double[] together = b.clone();
            double[] alone = b.clone();
            VECTOR.multiply(slivers, a, ROWS, aGap, b, 3, depth, together, ROWS, cGap);
            for (int i = 0; i < slivers; i++) {
                VECTOR.multiply(1, a, ROWS + i * aGap, 0, b, 3, depth, alone, ROWS + i * cGap, 0);
            }
            assertThat(together).containsExactly(alone).isNotEqualTo(b);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 5, 16})
    void bandsMatchTheirDefinitions(int depth) {
        for (MicroKernels micro : new MicroKernels[] {PLAIN, VECTOR}) {
            int band = 2 * micro.lanes();
            int[] rowAt = {5 * band, 0, 2 * band, 2 * band};
            double[] rows = b.clone();
            double[] columns = b.clone();
            double[] multiples = b.clone();
            for (int k = 0; k < band; k++) {
                for (int p = 0; p < depth; p++) {
                    for (int i = 0; i < MicroKernels.QUAD; i++) {
                        rows[3 + rowAt[i] + k] -= a[4 + p * ROWS + i] * b[1 + p * band + k];
                        columns[1 + p * band + k] += a[4 + p * ROWS + i] * b[3 + rowAt[i] + k];
                    }
                    multiples[2 + p * 2 * band + k] += 0.3 * a[1 + p * band + k];
                }
            }
            assertChanges(y -> micro.subtractFromRows(a, 4, depth, b, 1, y, 3, rowAt), rows);
            assertChanges(v -> micro.addToColumns(a, 4, depth, v, 1, b, 3, rowAt), columns);
            assertChanges(y -> micro.addMultiple(0.3, a, 1, band, y, 2, 2 * band, depth), multiples);
        }
    }

    private void assertChanges(Consumer<double[]> kernel, double[] expected) {
        double[] actual = b.clone();
        kernel.accept(actual);
        assertThat(actual).containsExactly(expected, within(1e-13));
    }

    @Test
    void substitution() {
        IntStream.rangeClosed(1, TILE)
                .forEach(
                        depth -> assertTwinsAgree(true, (micro, x) -> micro.substitute(x, ROWS, depth, a, ROWS, b, 7)));
    }

    @Test
    void scatterOfAnyRows() {
        int columns = 4;
        for (int trial = 0; trial < 300; trial++) {
            int[] rowAt = new int[2 * ROWS];
            int top = trial % 2 * ROWS;
            for (int i = top, row = random.nextInt(ROWS);
                    i < top + ROWS;
                    i++, row += 1 + random.nextInt(1 + trial % 3)) {
                rowAt[i] = i > top && random.nextInt(6) == 0 ? -1 : row / ROWS * columns * ROWS + row % ROWS;
            }
            int[] columnAt = {0, 3 * ROWS, ROWS};
            assertTwinsAgree(true, (micro, target) -> micro.scatter(a, 2 * ROWS, rowAt, top, columnAt, 3, target, 0));
        }
    }

    @Test
    void scatterKeepsStaleValuesOutOfTheTarget() {
        double[] product = new double[3 * ROWS];
        Arrays.fill(product, Double.NaN);
        product[ROWS + 2] = 5;
        int[] rowAt = new int[ROWS];
        Arrays.fill(rowAt, -1);
        rowAt[2] = 1;
        double[] target = new double[ROWS];
        VECTOR.scatter(product, ROWS, rowAt, 0, new int[] {0}, 1, target, 0);
        assertThat(target).containsExactly(0, -5, 0, 0, 0, 0, 0, 0);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1.0000001, -2, Double.NaN, Double.NEGATIVE_INFINITY})
    void boundFailsForAnyOneEntry(double outlier) {
        for (MicroKernels micro : new MicroKernels[] {PLAIN, VECTOR}) {
            for (int at = 0; at < 5 * ROWS; at++) {
                double[] spoiled = a.clone();
                spoiled[at] = outlier;
                assertThat(micro.isBounded(spoiled, ROWS, 3, 1)).isEqualTo(at < ROWS || at >= 4 * ROWS);
            }
        }
    }
}
