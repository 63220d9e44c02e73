package dev.arak.kernels.bytes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arak.kernels.bytes.Pool.Segment;
import org.junit.jupiter.api.Test;

class PoolTest {
    @Test
    void theLeastRecentlyUsedLeavesAndWhatIsHeldStays() {
        Pool pool = new Pool(1, 30);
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

    @Test
    void noSegmentReachesFromOneBankIntoTheNext() {
        Pool pool = new Pool(2, 10);
        Segment first = pool.allocate(10);
        pool.trim(first, 4);
        assertThat(pool.allocate(7).line).isEqualTo(11);
        assertThat(pool.allocate(6).line).isEqualTo(4);
        assertThat(pool.allocate(4)).isNull();
    }
}
