package dev.arak.kernels.fp64;

import static dev.arak.kernels.fp64.Sliver.ROWS;
import static dev.arak.kernels.fp64.Sliver.TILE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each vector micro-kernel against its plain twin. */
class MicroKernelsTest {
    private static final MicroKernels PLAIN = MicroKernels.of(false);
    private static final MicroKernels VECTOR = MicroKernels.of(true);

    private final Random random = new Random(1);
    private final double[] a = random.doubles(1000, -1, 1).toArray();
    private final double[] b = random.doubles(1000, -1, 1).toArray();

    private void assertTwinsAgree(boolean writes, BiConsumer<MicroKernels, double[]> kernel) {
        double[] before = random.doubles(1000, -1, 1).toArray();
        double[] plain = before.clone();
        double[] vector = before.clone();
        kernel.accept(PLAIN, plain);
        kernel.accept(VECTOR, vector);
        assertThat(vector).containsExactly(plain, within(1e-13));
        assertThat(!Arrays.equals(plain, before)).isEqualTo(writes);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 5, 16, 37})
    void products(int depth) {
        assertTwinsAgree(true, (micro, c) -> micro.multiply(a, ROWS, b, 3, depth, c, 2 * ROWS));
        assertTwinsAgree(depth > 0, (micro, y) -> micro.subtractProduct(a, ROWS, depth, b, y, ROWS));
        assertTwinsAgree(depth > 0, (micro, y) -> micro.subtractProducts(a, 0, 2 * ROWS, depth, b, y, ROWS, 3 * ROWS));
        assertTwinsAgree(depth > 0, (micro, c) -> micro.scale(c, ROWS, depth, b));
        assertTwinsAgree(depth > 0, (micro, x) -> {
            double[] sums = new double[depth * micro.lanes()];
            micro.addTransposedProduct(a, ROWS, depth, b, ROWS, sums);
            micro.addTransposedProducts(a, 0, 2 * ROWS, depth, b, 0, 3 * ROWS, sums);
            for (int i = 0; i < sums.length; i++) {
                x[i / micro.lanes()] += sums[i];
            }
        });
    }

    @Test
    void substitution() {
        IntStream.rangeClosed(1, TILE)
                .forEach(depth -> assertTwinsAgree(true, (micro, x) -> micro.substitute(x, ROWS, depth, a, b, 7)));
    }

    @Test
    void scatterOfAnyRows() {
        int columns = 4;
        for (int trial = 0; trial < 300; trial++) {
            int[] rowAt = new int[ROWS];
            for (int i = 0, row = random.nextInt(ROWS); i < ROWS; i++, row += 1 + random.nextInt(1 + trial % 3)) {
                rowAt[i] = i > 0 && random.nextInt(6) == 0 ? -1 : row / ROWS * columns * ROWS + row % ROWS;
            }
            int[] columnAt = {0, 3 * ROWS, ROWS};
            assertTwinsAgree(true, (micro, target) -> micro.scatter(a, rowAt, columnAt, 3, target, 0));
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
        VECTOR.scatter(product, rowAt, new int[] {0}, 1, target, 0);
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
