package dev.arak.kernels.fp64.micro;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;

class TrainingTest {
    /** At a width that the processor lacks they never are compiled, and the plain loops rightly stay. */
    @Test
    @DisabledIfSystemProperty(named = "dev.arak.vectorBits", matches = ".+")
    @Timeout(120)
    void useAloneBringsAKernelToVectorsAndNeverChangesItsBits() {
        MicroKernels tiered = MicroKernels.of(true);
        double[] a = new Random(1).doubles(4000, -1, 1).toArray();
        double[] expected = new double[400];
        double[] product = new double[400];
        MicroKernels.of(false).multiply(tiered.span(), a, 0, 800, a, 8, 100, expected, 0, 80);
        for (int onVectors = 0;
                onVectors < 100 && !Thread.currentThread().isInterrupted();
                onVectors += MicroTraining.FACTORIZATION.isDone(0) ? 1 : 0) {
            tiered.multiply(tiered.span(), a, 0, 800, a, 8, 100, product, 0, 80);
            assertThat(Arrays.equals(product, expected)).isTrue();
        }
    }
}
