package dev.arak.kernels.bytes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arak.kernels.bytes.Pool.Segment;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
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

    @Test
    void aLastingSegmentTakesAGapOrElseTheLowestLinesThatNobodyHolds() {
        Pool pool = new Pool(1, 40);
        Segment held = pool.allocate(10);
        Segment recent = pool.allocate(10);
        Segment old = pool.allocate(10);
        pool.letGo(old);
        pool.letGo(recent);
        assertThat(pool.allocateLasting(10).line).isEqualTo(30);
        assertThat(recent.isPresent()).isTrue();
        assertThat(pool.allocateLasting(5).line).isEqualTo(held.lines);
        assertThat(recent.isPresent()).isFalse();
        assertThat(old.isPresent()).isTrue();
    }

    @Test
    void segmentsNeverOverlapAndARequestFailsOnlyIfHeldOnesAreInTheWayAndThenEvictsNothing() {
        int bank = 50;
        Pool pool = new Pool(3, bank);
        Random random = new Random(1);
        List<Segment> held = new ArrayList<>();
        List<Segment> idle = new ArrayList<>();
        int refusals = 0;
        int evictions = 0;
        for (int step = 0; step < 20_000; step++) {
            int action = random.nextInt(8);
            if (action < 3 || held.isEmpty()) {
                int lines = 1 + random.nextInt(30);
                BitSet taken = linesOf(held);
                boolean hasRoom = IntStream.range(0, 3 * (bank + 1))
                        .anyMatch(line -> line % (bank + 1) + lines <= bank
                                && taken.get(line, line + lines).isEmpty());
                Segment segment = action == 0 ? pool.allocateLasting(lines) : pool.allocate(lines);
                assertThat(segment != null).isEqualTo(hasRoom);
                if (segment == null) {
                    refusals++;
                    assertThat(idle).allMatch(Segment::isPresent);
                } else {
                    held.add(segment);
                    evictions += idle.removeIf(other -> !other.isPresent()) ? 1 : 0;
                }
            } else if (action == 3 && !idle.isEmpty()) {
                held.add(idle.remove(random.nextInt(idle.size())));
                pool.hold(held.get(held.size() - 1));
            } else if (action == 4) {
                List<Segment> from = idle.isEmpty() || random.nextBoolean() ? held : idle;
                pool.free(from.remove(random.nextInt(from.size())));
            } else if (action == 5) {
                pool.trim(held.get(random.nextInt(held.size())), 1 + random.nextInt(30));
            } else {
                idle.add(held.remove(random.nextInt(held.size())));
                pool.letGo(idle.get(idle.size() - 1));
            }
            assertThat(held).allMatch(Segment::isPresent);
            assertThat(linesOf(held).intersects(linesOf(idle))).isFalse();
        }
        assertThat(refusals).isPositive();
        assertThat(evictions).isPositive();
    }

    private static BitSet linesOf(List<Segment> segments) {
        BitSet lines = new BitSet();
        segments.forEach(segment -> lines.set(segment.line, segment.line + segment.lines));
        assertThat(lines.cardinality())
                .isEqualTo(segments.stream().mapToInt(segment -> segment.lines).sum());
        return lines;
    }
}
