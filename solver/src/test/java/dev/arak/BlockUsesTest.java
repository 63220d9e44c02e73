package dev.arak;

import static dev.arak.FactorUsesTest.assertEntriesOf;
import static dev.arak.FactorUsesTest.assertMultiplyOut;
import static dev.arak.FactorUsesTest.inverse;
import static dev.arak.ReportingTest.debugLog;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.arak.Systems.Kind;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.ejml.data.ZMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The inverse and the plain factors of a factor by blocks or by columns, which need no second factor as a rule. */
class BlockUsesTest {
    private static final String SECOND_FACTOR = "a second factor";
    private static final String PATHS = "operations on paths";

    private static Factorization factorize(SparseMatrix a, Engine engine) {
        return Arak.analyze(a, Options.builder().cpuOnly().engine(engine).build())
                .factorize(a);
    }

    private static SparseMatrix everywhere(int order) {
        SparseMatrix.Builder all = SparseMatrix.builder(order, order);
        IntStream.range(0, order * order).forEach(k -> all.add(k % order, k / order, 0));
        return all.build();
    }

    @ParameterizedTest
    @CsvSource({"COLUMN,false", "COLUMN,true", "SUPERNODAL,false", "SUPERNODAL,true"})
    void shuffledBlocksAreInvertedOneByOne(Engine engine, boolean complex) {
        SparseMatrix a = Systems.blockTriangular(complex, new Random(2), 2, 1, 4, 1, 1, 3, 2);
        Factorization f = factorize(a, engine);
        ZMatrixRMaj z = inverse(a);
        assertThat(debugLog(() -> {
                    assertEntriesOf(f.inverseDiagonal(), z, 1e-12);
                    assertEntriesOf(f.inverseOnPattern(), z, 1e-12);
                    assertEntriesOf(f.inverseAt(everywhere(a.rows())), z, 1e-12);
                    assertMultiplyOut(f.factors(), a);
                }))
                .contains(PATHS)
                .doesNotContain(SECOND_FACTOR);
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void aFactorByColumnsGivesEveryEntry(Kind kind) {
        for (boolean complex : new boolean[] {false, true}) {
            SparseMatrix a = Systems.random(kind, 70, 0.04, complex, new Random(3));
            Factorization f = factorize(a, Engine.COLUMN);
            assertThat(debugLog(() -> assertEntriesOf(f.inverseAt(everywhere(70)), inverse(a), 1e-11)))
                    .containsPattern(PATHS + ", and [1-9]\\d* solves")
                    .doesNotContain(SECOND_FACTOR);
        }
    }

    @Test
    void aTriangleHasNoFillAndItsInverseIsATriangle() {
        int order = 20_000;
        Random random = new Random(1);
        SparseMatrix.Builder builder = SparseMatrix.builder(order, order).add(0, 0, 4);
        for (int i = 1; i < order; i++) {
            builder.add(i, i, 4).add(i, random.nextInt(i), 0.5).add(i, random.nextInt(i), 0.5);
        }
        SparseMatrix a = builder.build();
        Factorization f = factorize(a, Engine.AUTO);
        assertThat(debugLog(() -> {
                    assertThat(DoubleStream.of(f.inverseDiagonal().realValues()).distinct())
                            .containsExactly(0.25);
                    TriangularFactors factors = f.factors();
                    assertThat(factors.lower().storedEntries() + factors.upper().storedEntries())
                            .isEqualTo(a.storedEntries() + order);
                    SparseMatrix z = f.inverseOnPattern();
                    for (int column = 0; column < order; column++) {
                        for (int entry = z.columnStart(column); z.rowIndex(entry) < column; entry++) {
                            assertThat(z.real(entry)).isZero();
                        }
                    }
                }))
                .doesNotContain(SECOND_FACTOR);
    }

    /** Two chains, of which the second drives the first everywhere. */
    private static SparseMatrix ladder(int length) {
        SparseMatrix.Builder a = SparseMatrix.builder(2 * length, 2 * length);
        for (int i = 0; i < 2 * length; i++) {
            a.add(i, i, 2.001);
            if (i % length > 0) {
                a.add(i, i - 1, -1).add(i - 1, i, -1);
            }
            if (i < length) {
                a.add(i, length + i, 0.01);
            }
        }
        return a.build();
    }

    @Test
    void couplingsThatReachFarGetOneFactorOfTheWhole() {
        int length = 2000;
        SparseMatrix a = ladder(length);
        Factorization f = factorize(a, Engine.COLUMN);
        int column = length + 700;
        DenseMatrix x = f.solve(SparseMatrix.builder(a.rows(), 1)
                        .add(column, 0, 1)
                        .build()
                        .toDense())
                .x();
        assertThat(debugLog(() -> {
                    SparseMatrix z = f.inverseOnPattern();
                    assertThat(z.real(z.columnStart(column))).isCloseTo(x.real(700, 0), within(1e-9));
                    assertThat(z.real(z.columnStart(701) - 1)).isZero();
                }))
                .contains(SECOND_FACTOR);
        assertThat(debugLog(
                        () -> assertThat(f.factors().upper().storedEntries()).isLessThan(10 * a.rows())))
                .contains(SECOND_FACTOR);
    }
}
