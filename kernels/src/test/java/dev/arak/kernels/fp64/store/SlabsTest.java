package dev.arak.kernels.fp64.store;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SlabsTest {
    @ParameterizedTest(name = "a factor of {0} MiB in a heap of {1} MiB has slabs of {2} MiB")
    @CsvSource({
        "4, 16, 1",
        "600, 800, 16",
        "600, 32000, 32",
        "3850, 4800, 64",
        "19700, 24000, 512",
        "19700, 4096, 128",
        "500000, 600000, 1024"
    })
    void slabsAreFewAndSmallBesideTheHeap(long factor, long heap, long slab) {
        long bytes = (long) Slabs.slabLength(factor << 20, heap << 20) * Double.BYTES;
        int header = 16;
        assertThat(bytes + header).isBetween((slab << 20) - 256, slab << 20);
    }
}
