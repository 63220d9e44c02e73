package dev.arak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arak.Systems.Kind;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** LAPACK's test: unrefined residuals of a small multiple of epsilon, for every method and arithmetic. */
class ResidualRatioTest {
    private static final double LIMIT = 30;

    /** A panel of no width stands for the column engine. */
    record Case(Kind kind, boolean complex, Precision precision, int panel) {
        Options options() {
            // LAPACK pivots for stability alone, and so does the largest threshold.
            return Options.builder()
                    .method(kind.method)
                    .precision(precision)
                    .widestPanel(panel)
                    .engine(panel == 0 ? Engine.COLUMN : Engine.SUPERNODAL)
                    .pivotThreshold(0.5)
                    .matching(Matching.OFF)
                    .ordering(kind == Kind.GENERAL && panel > 0 ? Ordering.NATURAL : Ordering.AUTO)
                    .build();
        }
    }

    static Stream<Case> cases() {
        return Arrays.stream(Kind.values())
                .flatMap(kind -> IntStream.range(0, 14)
                        .mapToObj(i -> new Case(
                                kind,
                                i % 2 == 0,
                                i % 4 < 2 ? Precision.DOUBLE : Precision.SINGLE,
                                new int[] {1, 3, 20, 0}[i / 4])));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void residualsAreAtRoundingLevel(Case test) {
        double epsilon = test.precision() == Precision.SINGLE ? Math.ulp(1f) : Math.ulp(1d);
        Random random = new Random(3);
        int delayed = 0;
        for (int order : new int[] {0, 1, 2, 3, 5, 10, 17, 50}) {
            for (double scale : new double[] {1, 1e-295, 1e295}) {
                SparseMatrix a =
                        Systems.times(Systems.random(test.kind(), order, 0.4, test.complex(), random), (i, j) -> scale);
                try (Factorization f = Arak.analyze(a, test.options()).factorize(a)) {
                    delayed += f.statistics().delayedPivots();
                    for (Transpose transpose : Transpose.values()) {
                        DenseMatrix b =
                                Systems.rightHandSides(order, scale == 1 ? 9 : 1, test.complex() || order == 10);
                        double error = Systems.backwardError(
                                Systems.transposed(a, transpose), f.solveUnchecked(b, transpose), b);
                        assertThat(error / epsilon)
                                .as("order %d, scale %g, %s", order, scale, transpose)
                                .isLessThan(LIMIT);
                    }
                }
            }
        }
        assertThat(delayed > 0).isEqualTo(!test.kind().dominant && (test.panel() > 0 || test.kind() != Kind.GENERAL));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aPlantedZeroIsNamed(Case test) {
        for (int zero : new int[] {0, 11, 24}) {
            SparseMatrix sound = Systems.random(test.kind(), 25, 0.6, test.complex(), new Random(zero));
            SparseMatrix a =
                    Systems.times(sound, (i, j) -> j == zero || (i == zero && test.kind() != Kind.GENERAL) ? 0 : 1);
            Analysis analysis = Arak.analyze(sound, test.options());
            if (test.kind().dominant) {
                assertThatThrownBy(() -> analysis.factorize(a))
                        .isInstanceOfSatisfying(
                                NotPositiveDefiniteException.class,
                                e -> assertThat(e.unknown()).isEqualTo(zero));
            } else {
                assertThatThrownBy(() -> analysis.factorize(a))
                        .isInstanceOfSatisfying(
                                SingularMatrixException.class,
                                e -> assertThat(e.unknown()).isEqualTo(zero));
            }
        }
    }
}
