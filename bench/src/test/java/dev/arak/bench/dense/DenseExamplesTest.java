package dev.arak.bench.dense;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arak.scheduler.Policy;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DenseExamplesTest {
    private static final DMatrixRMaj A = DenseExamples.dominant(96);

    @ParameterizedTest
    @EnumSource
    void tiledLuMatchesEjml(Policy policy) {
        DenseProgram.Built lu = TiledLu.of(A, 16);
        lu.run(4, policy, 0.5);
        assertThat(DenseExamples.relativeError(lu.result().get(), DenseExamples.luByEjml(A)))
                .isLessThan(1e-14);
    }

    @ParameterizedTest
    @EnumSource
    void strassenMatchesEjml(Policy policy) {
        DMatrixRMaj b = CommonOps_DDRM.transpose(A, null);
        DenseProgram.Built product = Strassen.of(A, b, 3);
        product.run(4, policy, 0.5);
        assertThat(DenseExamples.relativeError(product.result().get(), CommonOps_DDRM.mult(A, b, null)))
                .isLessThan(1e-13);
    }
}
