package dev.arak.matrix.access;

import static dev.arak.matrix.Symmetry.GENERAL;
import static dev.arak.matrix.Symmetry.HERMITIAN;
import static dev.arak.matrix.Symmetry.SKEW_SYMMETRIC;
import static dev.arak.matrix.Symmetry.SYMMETRIC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SparseStorageTest {
    private static int[] ints(int... values) {
        return values;
    }

    private static SparseStorage pattern(int rows, Symmetry symmetry, int[] starts, int... rowIndices) {
        return new SparseStorage(rows, symmetry, starts, rowIndices, new double[rowIndices.length], null);
    }

    private static SparseStorage scalar(Symmetry symmetry, double real, double... imaginary) {
        return new SparseStorage(1, symmetry, ints(0, 1), ints(0), new double[] {real}, imaginary);
    }

    private static void assertRefused(SparseStorage storage, String cause) {
        assertThatIllegalArgumentException().isThrownBy(storage::seal).withMessageContaining(cause);
    }

    @ParameterizedTest
    @EnumSource
    void arraysPassBothWaysWithoutACopy(Symmetry symmetry) {
        SparseMatrix built = SparseMatrix.builder(3, symmetry)
                .add(0, 0, 0)
                .add(2, 0, 1, 2)
                .add(1, 2, 3)
                .build();
        SparseStorage storage = SparseStorage.of(built);
        assertThat(storage.symmetry()).isEqualTo(symmetry);
        assertThat(storage.seal()).isEqualTo(built);
        // Records compare arrays by identity.
        assertThat(SparseStorage.of(storage.seal())).isEqualTo(storage).isEqualTo(SparseStorage.of(built));
    }

    @Test
    void emptyAndOblongMatricesPassAndARealOneIsNeverHermitian() {
        assertThat(pattern(0, GENERAL, ints(0)).seal())
                .isEqualTo(SparseMatrix.builder(0, 0).build());
        assertThat(pattern(1, GENERAL, ints(0, 0, 1), 0).seal())
                .isEqualTo(SparseMatrix.builder(1, 2).add(0, 1, 0).build());
        assertThat(pattern(1, HERMITIAN, ints(0, 1), 0).seal().symmetry()).isEqualTo(SYMMETRIC);
    }

    @Test
    void aBrokenPatternIsRefused() {
        assertRefused(pattern(-1, GENERAL, ints(0)), "cannot be -1 x 0");
        assertRefused(pattern(1, GENERAL, ints()), "cannot be 1 x -1");
        assertRefused(pattern(2, SYMMETRIC, ints(0, 0)), "square");
        assertRefused(pattern(1, GENERAL, ints(1, 1), 0), "from 1 to 1");
        assertRefused(pattern(1, GENERAL, ints(0, 0), 0), "from 0 to 0");
        assertRefused(pattern(2, GENERAL, ints(0, 2, 1, 2), 0, 1), "column 1 cannot run");
        assertRefused(pattern(2, GENERAL, ints(0, 3, 2), 0, 1), "column 0 cannot run");
        assertRefused(pattern(2, GENERAL, ints(0, 1), 2), "(2, 0) is outside");
        assertRefused(pattern(2, GENERAL, ints(0, 1), -1), "(-1, 0) is outside");
        assertRefused(pattern(2, GENERAL, ints(0, 2), 1, 1), "out of order");
        assertRefused(pattern(2, GENERAL, ints(0, 2), 1, 0), "out of order");
        assertRefused(pattern(2, SYMMETRIC, ints(0, 0, 1), 0), "above the diagonal");
    }

    @Test
    void brokenValuesAreRefused() {
        assertRefused(new SparseStorage(1, GENERAL, ints(0, 1), ints(0), new double[2], null), "as many values");
        assertRefused(scalar(GENERAL, 1, 2, 3), "as many values");
        assertRefused(scalar(GENERAL, Double.NaN, 0), "finite");
        assertRefused(scalar(GENERAL, 0, Double.POSITIVE_INFINITY), "finite");
        assertRefused(scalar(HERMITIAN, 1, 1), "must be real");
        assertRefused(scalar(SKEW_SYMMETRIC, 1, 0), "must be zero");
    }
}
