package dev.arak.kernels.fp64.lowrank;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arak.kernels.fp64.dense.Block;
import dev.arak.kernels.fp64.micro.MicroKernels;
import java.util.Random;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Refinement hides from the solver's tests both a block that misses its tolerance and a rank that is too high. */
class RankRevealingQrTest {
    private static final int ROWS = 45;
    private static final int COLUMNS = 21;

    private final RankRevealingQr qr = new RankRevealingQr(MicroKernels.of(false));

    /** Its singular values are 1, 1/10, 1/100 and so on. */
    private static SimpleMatrix graded() {
        Random random = new Random(3);
        var svd = SimpleMatrix.random_DDRM(ROWS, COLUMNS, -1, 1, random).svd(true);
        SimpleMatrix values = new SimpleMatrix(COLUMNS, COLUMNS);
        for (int k = 0; k < COLUMNS; k++) {
            values.set(k, k, Math.pow(10, -k));
        }
        return svd.getU().mult(values).mult(svd.getV().transpose());
    }

    private int factor(SimpleMatrix m, double tolerance, int mostRank) {
        Block block = new Block(1);
        block.place(new double[Block.length(ROWS, COLUMNS, 1)], 0, COLUMNS);
        for (int i = 0; i < ROWS; i++) {
            for (int j = 0; j < COLUMNS; j++) {
                block.set(block.at(i, j), m.get(i, j), 0);
            }
        }
        return qr.factor(block, ROWS, COLUMNS, tolerance, mostRank);
    }

    /** From eight digits on, the squared norms that choose the pivots have cancelled to nothing. */
    @ParameterizedTest
    @ValueSource(ints = {1, 4, 8, 13})
    void eachColumnKeepsTheToleranceAtNearlyTheLeastRank(int digits) {
        SimpleMatrix m = graded();
        double tolerance = 0.5 * Math.pow(10, -digits);
        int rank = factor(m, tolerance, COLUMNS);
        assertThat(rank).isBetween(digits, digits + 2);
        for (int j = 0; j < COLUMNS; j++) {
            SimpleMatrix remainder = m.getColumn(j);
            for (int i = 0; i < ROWS; i++) {
                for (int k = 0; k < rank; k++) {
                    remainder.set(i, remainder.get(i) - qr.x.re(qr.x.at(i, k)) * qr.y[k * COLUMNS + j]);
                }
            }
            assertThat(remainder.normF()).isLessThanOrEqualTo(tolerance);
        }
    }

    @Test
    void aRankBeyondTheMostIsGivenUp() {
        assertThat(factor(graded(), 1e-8, 5)).isEqualTo(-1);
    }

    @ParameterizedTest
    @ValueSource(doubles = {Double.NaN, Double.POSITIVE_INFINITY, 1e200})
    void anOverflowIsNeverCompressedAway(double entry) {
        SimpleMatrix m = graded();
        m.set(7, 11, entry);
        assertThat(factor(m, 1e-3, COLUMNS)).isEqualTo(-1);
    }
}
