package dev.arak.kernels.fp64.micro;

import static dev.arak.kernels.fp64.micro.Sliver.ROWS;
import static dev.arak.kernels.fp64.micro.Sliver.TILE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arak.kernels.VectorSupport;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The collector decides which operand the tile's loop counts along. Both ways must give the bits of one FMA chain. */
class TileLoopsTest {
    @ParameterizedTest
    @CsvSource({"G1, true", "Serial, false", "Parallel, false"})
    void everyCollectorsLoopGivesTheSameBits(String collector, boolean alongA) throws Exception {
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--add-modules=jdk.incubator.vector",
                        "-Xmx64m",
                        "-XX:+Use" + collector + "GC",
                        "-Ddev.arak.vectorBits=" + Vectors.LANES * Double.SIZE,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Products.class.getName())
                .redirectErrorStream(true)
                .start();
        assertThat(new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .contains("along A: " + alongA + ", wrong entries: 0");
    }

    static final class Products {
        private Products() {}

        public static void main(String[] arguments) {
            MicroKernels micro = FencedMicroKernels.create();
            Random random = new Random(1);
            double[] a = random.doubles(2000, -1, 1).toArray();
            double[] b = random.doubles(2000, -1, 1).toArray();
            int wrong = 0;
            for (int depth = 0; depth < 40; depth++) {
                for (int slivers = 1; slivers <= micro.span(); slivers++) {
                    double[] c = new double[slivers * TILE * ROWS];
                    micro.multiply(slivers, a, ROWS, depth * ROWS, b, 3, depth, c, 0, TILE * ROWS);
                    for (int at = 0; at < c.length; at++) {
                        int row = ROWS + at / (TILE * ROWS) * depth * ROWS + at % ROWS;
                        double sum = 0;
                        for (int p = 0; p < depth; p++) {
                            sum = Math.fma(a[row + p * ROWS], b[3 + p * TILE + at / ROWS % TILE], sum);
                        }
                        wrong += Double.compare(sum, c[at]) == 0 ? 0 : 1;
                    }
                }
            }
            System.out.println("along A: " + VectorSupport.stripMinesLoops() + ", wrong entries: " + wrong);
        }
    }
}
