package dev.arak.kernels.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arak.kernels.NumberType;
import dev.arak.kernels.OpenCl;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClProgramTest {
    @Tag("slow")
    @Test
    void aBuiltProgramIsKeptAndADamagedOneIsBuiltAgain(@TempDir Path cache) throws IOException {
        ClDevice device = OpenCl.device();
        NumberType type = new NumberType(false, false);
        Tiling tiling = Tiling.choose(device, type, -1);
        assertThat(ClProgram.isStored(device, type, tiling, cache)).isFalse();
        assertThat(ClProgram.build(device, type, tiling, cache).wasStored).isFalse();
        assertThat(ClProgram.build(device, type, tiling, cache).wasStored).isTrue();
        try (Stream<Path> files = Files.list(cache)) {
            Path file = files.findAny().orElseThrow();
            byte[] bytes = Files.readAllBytes(file);
            bytes[bytes.length / 2] ^= 1;
            Files.write(file, bytes);
        }
        assertThat(ClProgram.isStored(device, type, tiling, cache)).isFalse();
    }

    @Test
    void onlyAMissingLoaderIsBlamedOnTheLoader() {
        assertThat(ClDevice.explain(new ExceptionInInitializerError(
                        new UnsatisfiedLinkError("/tmp/jna1.tmp: failed to map segment"))))
                .contains("JNA", "failed to map segment")
                .doesNotContain("install it");
        assertThat(ClDevice.explain(new NoClassDefFoundError("com/sun/jna/Native")))
                .contains("com/sun/jna/Native");
    }
}
