package dev.arak;

import static dev.arak.ReportingTest.debugLog;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Sparse right-hand sides with sparse solutions. */
class SparseSolveTest {
    private static final int PIECE = 6;

    static Stream<Arguments> cases() {
        return Stream.of(Systems.Kind.values())
                .flatMap(kind -> Stream.of(Engine.COLUMN, Engine.SUPERNODAL)
                        .flatMap(engine ->
                                Stream.of(Arguments.of(kind, engine, false), Arguments.of(kind, engine, true))));
    }

    /** Forty small pieces and a large one. In a general matrix, every other small one feeds the next. */
    private static SparseMatrix pieces(Systems.Kind kind, boolean complex) {
        Random random = new Random(3);
        int order = 50 * PIECE;
        SparseMatrix.Builder builder = SparseMatrix.builder(order, kind.symmetry);
        for (int start = 0; start <= 40 * PIECE; start += PIECE) {
            SparseMatrix piece = Systems.random(kind, start < 40 * PIECE ? PIECE : 10 * PIECE, 0.7, complex, random);
            for (int j = 0; j < piece.columns(); j++) {
                for (int entry = piece.columnStart(j); entry < piece.columnStart(j + 1); entry++) {
                    if (complex) {
                        builder.add(
                                start + piece.rowIndex(entry), start + j, piece.real(entry), piece.imaginary(entry));
                    } else {
                        builder.add(start + piece.rowIndex(entry), start + j, piece.real(entry));
                    }
                }
            }
            if (kind == Systems.Kind.GENERAL && start / PIECE % 2 == 1) {
                builder.add(start, start - 1, 0.5);
            }
        }
        return builder.build();
    }

    /** An empty column, three that stay in small pieces, one in the large piece, and one in too many small ones. */
    private static SparseMatrix sides(boolean complex) {
        SparseMatrix.Builder b = SparseMatrix.builder(50 * PIECE, 6)
                .add(0, 1, 1)
                .add(7, 2, 1e-200)
                .add(20, 3, 2)
                .add(100, 3, 3)
                .add(299, 4, 1);
        IntStream.range(0, 20).forEach(k -> b.add(k * PIECE, 5, 1));
        return complex ? b.add(21, 3, 0, 1).build() : b.build();
    }

    @ParameterizedTest
    @MethodSource("cases")
    void onlyColumnsThatReachFarAreSolvedAsDenseOnes(Systems.Kind kind, Engine engine, boolean complex) {
        SparseMatrix a = pieces(kind, complex);
        Factorization f =
                Arak.analyze(a, Options.builder().engine(engine).build()).factorize(a);
        for (Transpose transpose : Transpose.values()) {
            SparseMatrix b = sides(transpose != Transpose.NONE);
            assertThat(debugLog(() -> {
                        SparseMatrix x = f.solve(b, transpose);
                        assertThat(Systems.backwardError(Systems.transposed(a, transpose), x.toDense(), b.toDense()))
                                .isLessThan(1e-14);
                        assertThat(x.columnStart(1)).isZero();
                        assertThat(x.columnStart(4)).isLessThanOrEqualTo(8 * PIECE);
                    }))
                    .contains("2 of 6 columns are solved as dense ones");
        }
    }

    @Test
    void aRoughFactorIsRefinedSparsely() {
        SparseMatrix a = pieces(Systems.Kind.DEFINITE, false);
        Factorization f = Arak.analyze(
                        a, Options.builder().precision(Precision.MIXED).build())
                .factorize(a);
        SparseMatrix b = sides(false);
        assertThat(debugLog(() -> assertThat(Systems.backwardError(
                                a, f.solve(b, Transpose.NONE).toDense(), b.toDense()))
                        .isLessThan(1e-14)))
                .contains("2 of 6 columns");
        assertThat(f.isApproximate()).isTrue();
    }

    @Test
    void newValuesAreSolvedWith() {
        SparseMatrix a = pieces(Systems.Kind.GENERAL, false);
        Factorization f = Arak.analyze(a).factorize(a);
        SparseMatrix b = sides(false);
        for (int step = 1; step < 4; step++) {
            double factor = 1 + 0.1 * step;
            SparseMatrix next = Systems.times(a, (i, j) -> factor);
            f.refactorize(next);
            assertThat(Systems.backwardError(next, f.solve(b, Transpose.NONE).toDense(), b.toDense()))
                    .isLessThan(1e-14);
        }
        assertThatThrownBy(() -> f.solve(Systems.chain(3), Transpose.NONE)).hasMessageContaining("has 3 rows");
    }

    /** As dense columns, these would be 4·10¹⁰ numbers. */
    @Test
    @Timeout(60)
    void theTimeFollowsWhatIsReached() {
        int order = 200_000;
        SparseMatrix.Builder builder = SparseMatrix.builder(order, Symmetry.SYMMETRIC);
        for (int i = 0; i < order; i += 2) {
            builder.add(i, i, 2).add(i + 1, i, 1).add(i + 1, i + 1, 2);
        }
        SparseMatrix a = builder.build();
        SparseMatrix x = Arak.analyze(a).factorize(a).solve(a, Transpose.NONE);
        assertThat(x.storedEntries()).isEqualTo(order);
        assertThat(x.realValues()).containsOnly(1);
    }
}
