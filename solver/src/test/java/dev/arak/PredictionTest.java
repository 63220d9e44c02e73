package dev.arak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.testmatrices.ModelProblem;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class PredictionTest {
    private static final SparseMatrix GRID = ModelProblem.LAP2D.generate(60);

    @TempDir
    Path cache;

    @Test
    void tinyFactorizationsTellNothingOfLargeOnes() {
        Options options =
                Options.builder().engine(Engine.COLUMN).cacheDirectory(cache).build();
        SparseMatrix tiny = Systems.chain(3);
        try (Factorization f = Arak.analyze(tiny, options).factorize(tiny)) {
            for (long end = System.nanoTime() + 1_000_000_000; System.nanoTime() < end; ) {
                f.refactorize(tiny);
            }
        }
        assertThat(Arak.analyze(GRID, options).prediction().measuredHere()).isFalse();
    }

    @Test
    @Timeout(120)
    void warmFactorizationsScaleLaterPredictionsAndChangeNoBit() {
        Options options =
                Options.builder().engine(Engine.COLUMN).cacheDirectory(cache).build();
        Analysis first = Arak.analyze(GRID, options);
        Prediction foreign = first.prediction();
        assertThat(foreign.measuredHere()).isFalse();
        assertThat(foreign.coldSeconds()).isGreaterThan(foreign.seconds());

        DenseMatrix b = Systems.rightHandSides(GRID.rows(), 1, false);
        try (Factorization f = first.factorize(GRID)) {
            DenseMatrix x = f.solve(b).x();
            Analysis later;
            do {
                for (int step = 0; step < 100; step++) {
                    f.refactorize(GRID);
                }
                later = Arak.analyze(GRID, options);
            } while (!later.prediction().measuredHere());

            assertThat(later.prediction().seconds()).isPositive().isNotEqualTo(foreign.seconds());
            assertThat(first.prediction()).isEqualTo(foreign);
            try (Factorization again = later.factorize(GRID)) {
                assertThat(again.solve(b).x().realColumn(0)).isEqualTo(x.realColumn(0));
            }
        }
        Prediction named = Arak.analyze(
                        GRID, options.toBuilder().cpuModel("arak-cpu").build())
                .prediction();
        assertThat(named.seconds()).isEqualTo(foreign.seconds());
        assertThat(named.measuredHere()).isFalse();
        assertThat(cache).isEmptyDirectory();
    }
}
