package dev.arak.kernels;

import static dev.arak.kernels.DenseFactors.bytes;
import static dev.arak.kernels.DenseFactors.entries;
import static dev.arak.kernels.DenseFactors.solve;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.arak.kernels.cpu.Factors;
import dev.arak.kernels.disk.Paging;
import dev.arak.kernels.disk.ScratchFile;
import dev.arak.kernels.factor.Factor;
import dev.arak.kernels.factor.FactorBuilder;
import dev.arak.kernels.factor.FactorShape;
import java.nio.file.Path;
import java.util.Arrays;
import org.ejml.data.ZMatrixRMaj;
import org.ejml.dense.row.CommonOps_ZDRM;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** A factor in a file against the same on the heap, with panels that are empty, grown and compressed. */
@ParameterizedClass
@CsvSource({"POTRF, 0", "POTRF, 1e-9", "SYTRF, 0", "SYTRF, 1e-9", "GETRF, 0", "GETRF, 1e-9"})
class PagedFactorTest {
    private static final int ORDER = 250;
    private static final int WIDTH = 40;
    private static final long AMPLE_BYTES = 4 << 20;

    private final FactorShape shape;
    private final ZMatrixRMaj a;

    @TempDir
    Path folder;

    PagedFactorTest(Form form, double tolerance) {
        shape = new FactorShape(
                DenseFactors.layout(ORDER, WIDTH), new NumberType(false, false), form, new Compression(tolerance));
        a = matrix(form.pivots() ? WIDTH : 0);
    }

    /** Smooth away from the diagonal, so its blocks have low rank. A leading block of zeros has its pivots below it. */
    private static ZMatrixRMaj matrix(int zeros) {
        ZMatrixRMaj a = new ZMatrixRMaj(ORDER, ORDER);
        for (int i = 0; i < ORDER; i++) {
            for (int j = i < zeros ? zeros : 0; j < ORDER; j++) {
                int distance = Math.abs(i - j);
                boolean isPivot = distance == (Math.min(i, j) < zeros ? zeros : 0);
                a.set(i, j, 1.0 / (1 + distance) + (isPivot ? 4 : 0), 0);
            }
        }
        return a;
    }

    private void fill(FactorBuilder builder, ZMatrixRMaj values) {
        builder.begin(entries(values, shape.form()), new Pivoting(0.1, 0));
        DenseFactors.fill(builder, true);
    }

    private Factor onTheHeap() {
        FactorBuilder builder = Factors.builder(shape, 0, false, null);
        fill(builder, a);
        return builder.finish();
    }

    private static ZMatrixRMaj columns(int count) {
        ZMatrixRMaj x = new ZMatrixRMaj(ORDER, count);
        Arrays.setAll(x.data, i -> i % 2 == 0 ? Math.sin(i) : 0);
        return x;
    }

    private void assertHasTheBitsOfTheHeap(Factor paged) {
        Factor expected = onTheHeap();
        for (int count : new int[] {1, 3}) {
            assertThat(solve(paged, columns(count)).data).isEqualTo(solve(expected, columns(count)).data);
        }
        assertThat(bytes(paged)).isEqualTo(bytes(expected));
    }

    @Test
    void aPanelMayDelayAllItsColumns() {
        Factor factor = onTheHeap();
        assertThat(factor.delayed(0, 1)).hasSize(shape.form().pivots() ? WIDTH : 0);
        assertThat(factor.isCompressed()).isEqualTo(shape.compresses(0));
        for (int count : new int[] {1, 3}) {
            ZMatrixRMaj x = columns(count);
            ZMatrixRMaj b = x.createLike();
            CommonOps_ZDRM.mult(a, x, b);
            assertThat(solve(factor, b).data)
                    .containsExactly(
                            x.data, within(1e-12 + 100 * shape.compression().tolerance()));
        }
    }

    @Test
    void aFinishedFactorGivesUpTheCacheThatBuiltIt() {
        try (ScratchFile file = new ScratchFile(folder, 0, ScratchFile.Hook.NONE)) {
            FactorBuilder builder = Factors.builder(shape, 0, false, new Paging(file, AMPLE_BYTES, 0));
            fill(builder, a);
            Factor paged = builder.finish();
            assertThat(file.traffic().read()).isZero();
            solve(paged, columns(1));
            assertThat(file.traffic().read()).isGreaterThan(paged.bytes());
            assertHasTheBitsOfTheHeap(paged);
        }
    }

    /** As after a device has failed. The panels grow, grow again in the same pages, and shrink. */
    @Test
    void aFactorMayBeBegunAgainInItsFile() {
        try (ScratchFile file = new ScratchFile(folder, 0, ScratchFile.Hook.NONE)) {
            long cacheBytes = 2 * shape.largestPanelBytes();
            FactorBuilder builder = Factors.builder(shape, 0, false, new Paging(file, cacheBytes, cacheBytes / 2));
            if (shape.form().pivots()) {
                fill(builder, matrix(WIDTH / 2 * 3));
                fill(builder, matrix(2 * WIDTH));
            }
            fill(builder, matrix(0));
            fill(builder, a);
            fill(builder, a);
            assertThat(file.traffic().read()).isPositive();
            assertHasTheBitsOfTheHeap(builder.finish());
        }
    }
}
