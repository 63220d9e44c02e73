package dev.arak.matrix.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.arak.matrix.DenseMatrix;
import org.junit.jupiter.api.Test;

class DenseStorageTest {
    private static void assertRefused(DenseStorage storage, String cause) {
        assertThatIllegalArgumentException().isThrownBy(storage::seal).withMessageContaining(cause);
    }

    @Test
    void arraysPassBothWaysWithoutACopy() {
        var storage = new DenseStorage(1, 2, new double[] {1, 2}, new double[] {3, 4});
        DenseMatrix matrix = storage.seal();
        assertThat(matrix.real(0, 1)).isEqualTo(2);
        assertThat(matrix.imaginary(0, 0)).isEqualTo(3);
        // Records compare arrays by identity.
        assertThat(DenseStorage.of(matrix)).isEqualTo(storage);
    }

    @Test
    void arraysThatAreNoMatrixAreRefused() {
        assertRefused(new DenseStorage(-1, -1, new double[1], null), "cannot be -1 x -1");
        assertRefused(new DenseStorage(2, 2, new double[5], null), "as many values");
        assertRefused(new DenseStorage(2, 2, new double[4], new double[3]), "as many values");
        assertRefused(new DenseStorage(1, 2, new double[2], new double[] {0, Double.NaN}), "(0, 1)");
    }
}
