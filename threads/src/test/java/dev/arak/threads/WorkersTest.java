package dev.arak.threads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WorkersTest {
    private static final long MANY_STEPS = 1L << 40;

    @Test
    void rangesCoverEachIndexOnceOnAnyExecutor() {
        Executor rejecting = job -> {
            throw new RejectedExecutionException();
        };
        for (Executor executor :
                Arrays.asList(null, rejecting, Runnable::run, job -> {}, job -> new Thread(job).start())) {
            AtomicIntegerArray visits = new AtomicIntegerArray(1003);
            AtomicInteger ranges = new AtomicInteger();
            new Workers(7, executor).each(MANY_STEPS, visits.length(), (from, to) -> {
                ranges.incrementAndGet();
                IntStream.range(from, to).forEach(visits::incrementAndGet);
            });
            assertThat(IntStream.range(0, visits.length()).map(visits::get)).containsOnly(1);
            assertThat(ranges).hasValue(7);
        }
    }

    @Test
    void aShortLoopAsksForNoThread() {
        AtomicInteger asked = new AtomicInteger();
        new Workers(64, job -> asked.incrementAndGet()).each(1000, 1000, (from, to) -> {});
        assertThat(asked).hasValue(0);
    }

    @Test
    void aFailureReachesTheCallerAndTheLoopRunsAgain() {
        RuntimeException planted = new IllegalStateException("planted");
        AtomicBoolean fails = new AtomicBoolean(true);
        AtomicInteger done = new AtomicInteger();
        Loop loop = new Workers(3, null).loop(9, part -> {
            if (part == 4 && fails.get()) {
                throw planted;
            }
            done.incrementAndGet();
        });
        assertThatThrownBy(loop::run).isSameAs(planted);
        fails.set(false);
        done.set(0);
        loop.run();
        assertThat(done).hasValue(9);
    }

    @Test
    void anInterruptEndsTheLoopAndStaysSet() {
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(new Workers(2, null).loop(4, part -> {})::run).isInstanceOf(CancellationException.class);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void aCountingSortIsStableOnAnyNumberOfThreads() {
        Random random = new Random(1);
        int[] keys = random.ints(500_000, 0, 97).toArray();
        int[] lists = IntStream.concat(IntStream.of(0, keys.length), random.ints(300, 0, keys.length))
                .sorted()
                .toArray();
        int[] expected = IntStream.range(0, keys.length)
                .boxed()
                .sorted(Comparator.comparing(item -> keys[item]))
                .mapToInt(item -> item)
                .toArray();
        for (int threads : new int[] {1, 5}) {
            int[] sorted = new int[keys.length];
            AtomicInteger passes = new AtomicInteger();
            new CountingSort(
                            new Workers(threads, null),
                            lists,
                            97,
                            (from, to, cursors) ->
                                    IntStream.range(lists[from], lists[to]).forEach(item -> cursors[keys[item]]++))
                    .run((from, to, cursors) -> {
                        passes.incrementAndGet();
                        IntStream.range(lists[from], lists[to]).forEach(item -> sorted[cursors[keys[item]]++] = item);
                    });
            assertThat(sorted).isEqualTo(expected);
            assertThat(passes).hasValue(threads);
        }
    }

    @Test
    void spansSkipOnlyLongGaps() {
        assertThat(Spans.where(2, 500, Set.of(0, 3, 9, 100, 499)::contains)).containsExactly(3, 10, 100, 101, 499, 500);
        assertThat(Spans.where(0, 500, index -> false)).isEmpty();
    }

    @Test
    void aChainClockCountsTheLongestOfIndependentParts() {
        ChainClock clock = new ChainClock() {
            private long time;

            @Override
            public long now() {
                return time;
            }

            @Override
            public void set(long nanos) {
                time = nanos;
            }
        };
        Loop loop = new Workers(4, clock).loop(4, part -> clock.set(clock.now() + (part == 1 ? 70 : 10)));
        loop.run();
        loop.run();
        assertThat(clock.now()).isEqualTo(140);
    }
}
