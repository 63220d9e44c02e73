package dev.arak.kernels.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arak.kernels.opencl.Pool.Segment;
import org.junit.jupiter.api.Test;

class PoolTest {
    @Test
    void theLeastRecentlyUsedLeavesAndWhatIsHeldStays() {
        Pool pool = new Pool(30);
        Segment first = pool.allocate(10);
        Segment second = pool.allocate(10);
        Segment third = pool.allocate(10);
        assertThat(pool.allocate(1)).isNull();
        pool.letGo(first);
        pool.letGo(second);
        pool.hold(first);
        pool.letGo(first);
        Segment fourth = pool.allocate(10);
        assertThat(fourth.line).isEqualTo(second.line);
        assertThat(first.isPresent()).isTrue();
        assertThat(second.isPresent()).isFalse();
        pool.free(third);
        pool.letGo(fourth);
        assertThat(pool.allocate(30).line).isZero();
    }
}
