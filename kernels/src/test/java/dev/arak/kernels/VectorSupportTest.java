package dev.arak.kernels;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Vector loops that are not compiled are far slower than plain ones, so such a JVM must be noticed. */
@Tag("slow")
class VectorSupportTest {
    @ParameterizedTest
    @CsvSource({
        "-Xint, without -Xint",
        "-XX:TieredStopAtLevel=1, -XX:TieredStopAtLevel",
        "-XX:-UseFMA, fused multiply-add",
        "-Ddev.arak.vectorBits=64, need a processor",
        "--limit-modules=java.logging, module jdk.management"
    })
    void theWarningNamesWhatKeepsAJvmFromVectors(String flag, String cure) throws Exception {
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--add-modules=jdk.incubator.vector",
                        "-Xmx64m",
                        flag,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Probe.class.getName())
                .redirectErrorStream(true)
                .start();
        assertThat(new String(child.getInputStream().readAllBytes(), UTF_8))
                .containsOnlyOnce("plain loops")
                .contains(cure, "vectors: false");
    }

    static final class Probe {
        private Probe() {}

        public static void main(String[] arguments) {
            System.out.println("vectors: " + (VectorSupport.available() || VectorSupport.stripMinesLoops()));
        }
    }
}
