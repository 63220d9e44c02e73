package dev.arak.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class OneTriangleTest {
    private static final int[] ROWS = {1, 2, 1, 2, 3, 1, 3};
    private static final int[] COLUMNS = {1, 1, 2, 2, 3, 3, 3};
    private static final SparseLayout WHOLE = SparseLayout.ofTriplets(3, Symmetry.HERMITIAN, ROWS, COLUMNS, 7, 1);

    @Test
    void trianglesThatDifferInTheLastBitAreRefusedWithTheCure() {
        double[] values = {4, 0.3, 0.1 + 0.2, 5, 6, 0, 1};
        assertThatThrownBy(() -> WHOLE.matrix(values))
                .isExactlyInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("only(Triangle.LOWER)");
        assertThat(WHOLE.only(Triangle.LOWER).matrix(values).toDense().real(0, 1))
                .isEqualTo(0.3);
        assertThat(WHOLE.only(Triangle.UPPER).matrix(values).toDense().real(1, 0))
                .isEqualTo(0.1 + 0.2);
    }

    @Test
    void theOtherTriangleIsIgnoredInPatternAndValues() {
        double[] real = {4, 1, Double.NaN, 5, 6, Double.NaN, 1};
        SparseMatrix lower = WHOLE.only(Triangle.LOWER).matrix(real);
        assertThat(lower.storedEntries()).isEqualTo(4);
        assertThat(lower.toDense().real(2, 2)).isEqualTo(7);
        assertThat(WHOLE.only(Triangle.LOWER).only(Triangle.UPPER).matrix(real).storedEntries())
                .isEqualTo(3);
        assertThat(WHOLE.only(Triangle.UPPER)
                        .matrix(new double[7], new double[] {0, 9, 2, 0, 0, 3, 0})
                        .toDense()
                        .imaginary(2, 0))
                .isEqualTo(-3);
    }

    @Test
    void aGeneralLayoutHasNoTriangleToRead() {
        assertThatThrownBy(() -> SparseLayout.ofTriplets(3, Symmetry.GENERAL, ROWS, COLUMNS, 7, 1)
                        .only(Triangle.LOWER))
                .isInstanceOf(IllegalStateException.class);
    }

    @Test
    void noRefusalHasAnInternalClass() {
        SparseMatrix.Builder both =
                SparseMatrix.builder(2, Symmetry.SYMMETRIC).add(0, 1, 1).add(1, 0, 1);
        assertThat(List.<Runnable>of(
                        both::build,
                        () -> both.add(0, 0, Double.NaN),
                        () -> both.add(0, 0, 0, Double.NaN),
                        () -> DenseMatrix.of(1, 1, new double[] {Double.NaN}),
                        () -> SparseMatrix.builder(1, 1).add(0, 0, 1).build().withValues(new double[] {Double.NaN})))
                .allSatisfy(call -> assertThatThrownBy(call::run).isExactlyInstanceOf(IllegalArgumentException.class));
    }
}
