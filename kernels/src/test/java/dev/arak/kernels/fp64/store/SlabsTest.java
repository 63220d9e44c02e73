package dev.arak.kernels.fp64.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SlabsTest {
    @Test
    void laterPanelsFillTheGapsOfEarlierSlabs() {
        int part = Slabs.SLAB_LENGTH / 128;
        int[] lengths = IntStream.of(80, 80, 30, 30, 10, 10, 7, 7)
                .map(parts -> parts * part)
                .toArray();
        Slabs slabs = new Slabs(lengths);
        int[] ends = {Slabs.FIRST_CACHE_LINE, Slabs.FIRST_CACHE_LINE};
        for (int panel = 0; panel < lengths.length; panel++) {
            assertThat(slabs.array(panel) == slabs.array(panel % 2)).isTrue();
            assertThat(slabs.offset(panel)).isEqualTo(ends[panel % 2]);
            ends[panel % 2] += lengths[panel];
        }
        assertThat(slabs.array(0).length).isEqualTo(ends[0]);
        assertThat(slabs.pendingLength()).isZero();
    }

    @ParameterizedTest(name = "a factor of {0} MiB in a heap of {1} MiB has slabs of {2} MiB")
    @CsvSource({
        "4, 16, 1",
        "100, 4000, 4",
        "600, 800, 8",
        "600, 32000, 16",
        "3850, 4800, 32",
        "19700, 24000, 256",
        "19700, 4096, 128",
        "500000, 600000, 1024"
    })
    void slabsAreFewAndSmallBesideTheHeap(long factor, long heap, long slab) {
        long bytes = (long) Slabs.slabLength(factor << 20, heap << 20) * Double.BYTES;
        int header = 16;
        assertThat(bytes + header).isBetween((slab << 20) - 256, slab << 20);
    }
}
