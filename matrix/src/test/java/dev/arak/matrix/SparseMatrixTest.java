package dev.arak.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.function.Supplier;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class SparseMatrixTest {
    private static void assertRefused(ThrowingCallable call, String... words) {
        assertThatIllegalArgumentException().isThrownBy(call).withMessageContainingAll(words);
    }

    /** Many tests compare matrices by {@code equals}, and would all pass if it overlooked something. */
    @Test
    void matricesThatDifferInOneRespectAreUnequal() {
        Supplier<List<Object>> matrices = () -> List.of(
                SparseMatrix.builder(2, 2).add(1, 0, 3).build(),
                SparseMatrix.builder(3, 2).add(1, 0, 3).build(),
                SparseMatrix.builder(2, Symmetry.SYMMETRIC).add(1, 0, 3).build(),
                SparseMatrix.builder(2, 2).add(1, 1, 3).build(),
                SparseMatrix.builder(2, 2).add(1, 0, 4).build(),
                SparseMatrix.builder(2, 2).add(1, 0, 3, 1).build(),
                SparseMatrix.builder(2, 2).add(1, 0, 3).build().toDense(),
                SparseMatrix.builder(2, 2).add(1, 0, 4).build().toDense(),
                SparseMatrix.builder(2, 2).add(1, 0, 3, 1).build().toDense(),
                DenseMatrix.of(4, 1, new double[] {0, 3, 0, 0}),
                DenseMatrix.of(0, 1, new double[0]),
                DenseMatrix.of(0, 2, new double[0]));
        List<Object> all = matrices.get();
        List<Object> again = matrices.get();
        for (int i = 0; i < all.size(); i++) {
            assertThat(all.get(i)).hasSameHashCodeAs(again.get(i));
            for (int j = 0; j < all.size(); j++) {
                assertThat(all.get(i).equals(again.get(j)))
                        .as("%d and %d", i, j)
                        .isEqualTo(i == j);
            }
        }
    }

    @Test
    void refusesBadEntriesByPositionAndCause() {
        assertRefused(() -> SparseMatrix.builder(-1, 2), "-1 x 2");
        assertRefused(() -> SparseMatrix.builder(2, 3).add(2, 0, 1), "(2, 0)", "outside the 2 x 3");
        assertRefused(() -> SparseMatrix.builder(2, 3).add(0, -1, 1), "(0, -1)", "outside");
        assertRefused(() -> SparseMatrix.builder(2, 3).add(1, 2, Double.NaN), "(1, 2)", "NaN");
        assertRefused(() -> SparseMatrix.builder(2, 3).add(1, 2, 1, Double.NEGATIVE_INFINITY), "(1, 2)", "finite");
        assertRefused(() -> SparseMatrix.builder(2, Symmetry.HERMITIAN).add(1, 1, 1, 2), "(1, 1)", "must be real");
        assertRefused(() -> SparseMatrix.builder(2, Symmetry.SKEW_SYMMETRIC).add(1, 1, 1), "(1, 1)", "must be zero");
        assertRefused(
                () -> SparseMatrix.builder(2, 2)
                        .add(1, 0, 1e308)
                        .add(1, 0, 1e308)
                        .build(),
                "(1, 0)",
                "overflows");
        assertRefused(
                () -> SparseMatrix.builder(3, Symmetry.SYMMETRIC)
                        .add(2, 1, 5)
                        .add(1, 2, 5)
                        .build(),
                "(1, 2)",
                "both triangles");
    }

    @Test
    void sumsInTheOrderGivenAndKeepsZeros() {
        SparseMatrix a = SparseMatrix.builder(2, 1)
                .add(1, 0, 1)
                .add(0, 0, 0)
                .add(1, 0, 1e30)
                .add(1, 0, -1e30)
                .build();
        assertThat(a.storedEntries()).isEqualTo(2);
        assertThat(a.real(1)).isZero();
    }

    @Test
    void aBuilderGoesOnAfterBuildingAndMayTurnComplexLate() {
        int order = 100_000;
        SparseMatrix.Builder builder = SparseMatrix.builder(order, Symmetry.HERMITIAN);
        for (int i = order - 1; i >= 0; i--) {
            builder.add(i, i, i);
        }
        SparseMatrix real = builder.build();
        SparseMatrix complex = builder.add(0, 1, 2, 3).build();

        assertThat(real.symmetry()).isEqualTo(Symmetry.SYMMETRIC);
        assertThat(real.storedEntries()).isEqualTo(order);
        assertThat(complex.symmetry()).isEqualTo(Symmetry.HERMITIAN);
        assertThat(complex.imaginary(1)).isEqualTo(-3);
        assertThat(complex.real(order)).isEqualTo(order - 1);
    }

    @Test
    void withValuesCopiesAndChecksThem() {
        SparseMatrix a = SparseMatrix.builder(2, Symmetry.HERMITIAN)
                .add(0, 0, 1)
                .add(1, 0, 2, 3)
                .build();
        double[] values = {7, 8};
        SparseMatrix b = a.withValues(values);
        values[0] = 0;

        assertThat(b)
                .isEqualTo(SparseMatrix.builder(2, Symmetry.SYMMETRIC)
                        .add(0, 0, 7)
                        .add(1, 0, 8)
                        .build());
        assertThat(b.hasSamePattern(a)).isTrue();
        assertRefused(() -> a.withValues(new double[3]), "2 entries", "3 values");
        assertRefused(() -> a.withValues(new double[] {1, Double.NaN}), "(1, 0)");
        assertRefused(() -> a.withValues(values, new double[] {1, 1}), "(0, 0)", "must be real");
    }

    @Test
    void aPatternIsShapePositionsAndStorage() {
        SparseMatrix a = SparseMatrix.builder(2, 2).add(1, 0, 1).build();
        assertThat(a.hasSamePattern(SparseMatrix.builder(2, 2).add(1, 0, 5, 5).build()))
                .isTrue();
        assertThat(a.hasSamePattern(SparseMatrix.builder(2, 2).add(0, 0, 1).build()))
                .isFalse();
        assertThat(a.hasSamePattern(SparseMatrix.builder(2, 2).add(1, 1, 1).build()))
                .isFalse();
        assertThat(a.hasSamePattern(SparseMatrix.builder(3, 2).add(1, 0, 1).build()))
                .isFalse();
        assertThat(a.hasSamePattern(
                        SparseMatrix.builder(2, Symmetry.SYMMETRIC).add(1, 0, 1).build()))
                .isFalse();
    }

    @Test
    void refusesResultsThatCannotExist() {
        SparseMatrix a = SparseMatrix.builder(1, 1).add(0, 0, 1e308).build();
        assertRefused(() -> a.multiply(DenseMatrix.of(2, 1, new double[2])), "1 x 1", "2 x 1");
        assertRefused(() -> a.multiply(DenseMatrix.of(1, 1, new double[] {10})), "overflows");
        assertRefused(() -> SparseMatrix.builder(50_000, 50_000).build().toDense(), "2500000000 entries");
    }

    @Test
    void aDenseMatrixIsAFiniteCopy() {
        double[] values = {1, 2, 3, 4};
        DenseMatrix x = DenseMatrix.of(2, 2, values);
        values[2] = Double.NaN;
        x.realColumn(1)[1] = 0;

        assertThat(x.realColumn(1)).containsExactly(3, 4);
        assertThat(x.imaginaryColumn(1)).containsExactly(0, 0);
        assertRefused(() -> DenseMatrix.of(2, 2, values), "(0, 1)", "NaN");
        assertRefused(() -> DenseMatrix.of(2, 3, values), "6 entries", "4 values");
    }

    @Test
    void aSumHasTheUnionOfThePatternsAndTheSharedSymmetry() {
        SparseMatrix k = SparseMatrix.builder(2, Symmetry.SYMMETRIC)
                .add(0, 0, 4)
                .add(1, 0, -1)
                .build();
        SparseMatrix m = SparseMatrix.builder(2, Symmetry.HERMITIAN)
                .add(1, 0, 1, 2)
                .add(1, 1, 3)
                .build();
        SparseMatrix sum = k.plus(-1, m);
        assertThat(sum.symmetry()).isEqualTo(Symmetry.HERMITIAN);
        assertThat(sum.columnStarts()).containsExactly(0, 2, 3);
        assertThat(sum.rowIndices()).containsExactly(0, 1, 1);
        assertThat(sum.realValues()).containsExactly(4, -2, -3);
        assertThat(sum.imaginaryValues()).containsExactly(0, -2, 0);
        assertThat(k.plus(0, m).hasSamePattern(sum)).isTrue();
        assertThat(k.plus(2, SparseMatrix.builder(2, 2).add(0, 1, 1).build()).realValues())
                .containsExactly(4, -1, 1);
        assertThatThrownBy(() -> k.plus(Double.MAX_VALUE, k))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("finite");
        assertThatThrownBy(() -> k.plus(1, SparseMatrix.builder(2, 3).build())).hasMessageContaining("2 x 3");
    }
}
