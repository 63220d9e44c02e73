package dev.arak.solver.machine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.Phaser;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class BothTest {
    private static final Loops TWO_THREADS = (operation, size) -> 2;

    @Test
    void oneThreadDoesBoth() {
        assertThat(Both.of(Loops.SEQUENTIAL, 1, Thread::currentThread, () -> "second"))
                .isEqualTo(new Both<>(Thread.currentThread(), "second"));
    }

    @Test
    @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void twoThreadsMeet() {
        Phaser meeting = new Phaser(2);
        Supplier<Thread> meet = () -> {
            meeting.arriveAndAwaitAdvance();
            return Thread.currentThread();
        };
        Both<Thread, Thread> threads = Both.of(TWO_THREADS, 1, meet, meet);
        assertThat(threads.first()).isNotSameAs(threads.second());
    }

    @Test
    void aFailureOfEitherReachesTheCaller() {
        RuntimeException failure = new IllegalStateException();
        Supplier<String> failing = () -> {
            throw failure;
        };
        assertThatThrownBy(() -> Both.of(TWO_THREADS, 1, failing, () -> "")).isSameAs(failure);
        assertThatThrownBy(() -> Both.of(TWO_THREADS, 1, () -> "", failing)).isSameAs(failure);
    }
}
