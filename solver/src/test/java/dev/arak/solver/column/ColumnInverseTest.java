package dev.arak.solver.column;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arak.kernels.Complex;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ColumnInverseTest {
    private static final int ORDER = 60;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void invertsAHermitianFactorOnItsPattern(boolean complex) {
        SplittableRandom random = new SplittableRandom(1);
        boolean[][] has = closedPattern(random);
        int[] starts = new int[ORDER + 1];
        int[] rows = new int[ORDER * ORDER];
        double[] re = random.doubles(rows.length, -0.3, 0.3).toArray();
        double[] im = random.doubles(complex ? rows.length : 0, -0.3, 0.3).toArray();
        double[] d = random.doubles(ORDER, 1, 2).toArray();
        Complex[][] inverseOfL = new Complex[ORDER][ORDER];
        for (int k = 0; k < ORDER; k++) {
            Arrays.fill(inverseOfL[k], Complex.ZERO);
            inverseOfL[k][k] = Complex.ONE;
        }
        for (int k = 0, entry = 0; k < ORDER; starts[++k] = entry) {
            for (int i = k + 1; i < ORDER; i++) {
                if (has[i][k]) {
                    Complex l = new Complex(re[entry], complex ? im[entry] : 0);
                    rows[entry++] = i;
                    for (int j = 0; j <= k; j++) {
                        inverseOfL[i][j] = inverseOfL[i][j].minus(l.times(inverseOfL[k][j]));
                    }
                }
            }
        }
        ColumnInverse z = ColumnInverse.ofHermitian(starts, rows, re, im, d);
        for (int i = 0; i < ORDER; i++) {
            for (int j = 0; j < ORDER; j++) {
                assertThat(z.covers(i, j)).isEqualTo(i == j || has[i][j] || has[j][i]);
                Complex sum = Complex.ZERO;
                for (int k = 0; k < ORDER; k++) {
                    sum = sum.plus(
                            inverseOfL[k][i].conjugate().times(inverseOfL[k][j]).times(1 / d[k]));
                }
                assertThat(z.covers(i, j) ? z.entry(i, j).minus(sum).abs() : 0).isLessThan(1e-13);
            }
        }
    }

    private static boolean[][] closedPattern(SplittableRandom random) {
        boolean[][] has = new boolean[ORDER][ORDER];
        for (int j = 0; j < ORDER; j++) {
            for (int i = j + 1; i < ORDER; i++) {
                boolean[] row = has[i];
                boolean[] other = has[j];
                row[j] = random.nextInt(16) == 0 || IntStream.range(0, j).anyMatch(k -> row[k] && other[k]);
            }
        }
        return has;
    }

    @Test
    void refusesAPatternThatIsNotClosed() {
        assertThatThrownBy(() -> ColumnInverse.ofHermitian(
                        new int[] {0, 2, 2, 2}, new int[] {1, 2}, new double[2], new double[0], new double[] {1, 1, 1}))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void canBeInterrupted() {
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> ColumnInverse.ofHermitian(
                            new int[2], new int[0], new double[0], new double[0], new double[] {1}))
                    .isInstanceOf(CancellationException.class);
        } finally {
            Thread.interrupted();
        }
    }
}
