package dev.arak.kernels.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arak.kernels.NumberType;
import dev.arak.kernels.OpenCl;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DeviceVectorsTest {
    @Test
    void eachOperationIsExactOnSmallIntegers() {
        ClDevice device = OpenCl.device();
        NumberType type = new NumberType(!device.hasDoubles, false);
        int n = 300;
        try (DeviceVectors vectors =
                new DeviceVectors(ClProgram.of(device, type, Tiling.choose(device, type, -1)), n)) {
            vectors.upload(
                    DeviceVectors.X, IntStream.range(0, n).mapToDouble(i -> -i).toArray());
            vectors.upload(
                    DeviceVectors.Y, IntStream.range(0, n).mapToDouble(i -> 1).toArray());
            vectors.upload(DeviceVectors.VALUES, new double[] {2, 3, 5});
            assertThat(vectors.norm(n)).isEqualTo(n - 1);
            assertThat(vectors.dot(n)).isEqualTo(-n * (n - 1) / 2.0);
            vectors.update(n);
            assertThat(vectors.download(DeviceVectors.Y, n))
                    .startsWith(1, -1, -3)
                    .endsWith(3 - 2.0 * n);
            vectors.permutation(new int[] {2, 9, 1}).run();
            assertThat(vectors.download(DeviceVectors.Y, 3)).containsExactly(-2, -9, -1);
            vectors.product(new int[] {0, 2, 3}, new int[] {1, 10, 100}).run();
            assertThat(vectors.download(DeviceVectors.Y, 2)).containsExactly(-32, -500);
        }
        assertThat(ClSession.unreleased()).isZero();
    }
}
