package dev.arak.solver.machine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arak.models.Arithmetic;
import dev.arak.models.Device;
import dev.arak.models.Kernel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A calibration and a learned model, as the first release wrote them. These files never change. */
class ReleasedModelsTest {
    private static final Path RELEASED = Path.of("src/test/resources/released");
    private static final String HARDWARE =
            "6 106 Intel(R) Xeon(R) Processor @ 2.60GHz; amd64; 2 cores; OpenJDK 64-Bit Server VM 17; vectors";

    @Test
    void bothAreFoundInTheCacheAndReadWhole(@TempDir Path cache) throws IOException {
        Files.copy(RELEASED.resolve("calibration-1.model"), cache.resolve("cpu-6084043.model"));
        Files.copy(RELEASED.resolve("learned-1.txt"), cache.resolve("cpu-6084043.learned"));
        DeviceModel model = DeviceModel.load(
                Device.CPU, DeviceModel.Choice.NONE, new ModelStore(cache, "cpu", () -> HARDWARE), Optional::empty);

        assertThat(model.prior().name()).isEqualTo("Arak on " + HARDWARE);
        assertThat(model.prior().cost(Arithmetic.DOUBLE, Kernel.POTRF).seconds(0, 1, 0))
                .isEqualTo(1.2254e-07 + 9.0747e-09);
        assertThat(model.taskSeconds()).isEqualTo(3.7230832e-6);
        assertThat(model.slowdown(2)).isEqualTo(2.159655);
        assertThat(model.plans()).hasSize(6);
        assertThat(model.plans().get("solve")).hasToString("0:1 374351:2");
        assertThat(model.refined().cost(Arithmetic.DOUBLE, Kernel.POTRF).seconds(0, 133, 0))
                .isEqualTo(1.744748727621366e-4);
    }
}
