package dev.arak.solver.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.zip.Deflater;
import org.junit.jupiter.api.Test;

class CollectorTest {
    /** Such a thread spends nearly all its time in native code that holds its arrays. */
    @Test
    void oldGarbageIsCollectedWhileAnotherThreadCompresses() throws InterruptedException {
        for (int round = 0; round < 3; round++) {
            List<Object> held = new ArrayList<>(List.of(new Object()));
            WeakReference<Object> old = new WeakReference<>(held.get(0));
            System.gc();
            CountDownLatch busy = new CountDownLatch(3);
            AtomicBoolean done = new AtomicBoolean();
            CompletableFuture<Void> other = CompletableFuture.runAsync(() -> compress(busy, done));
            try {
                busy.await();
                Thread.sleep(10);
                held.clear();
                assertThat(Collector.collect()).isTrue();
                assertThat(old.refersTo(null)).isTrue();
            } finally {
                done.set(true);
                other.join();
            }
        }
    }

    private static void compress(CountDownLatch busy, AtomicBoolean done) {
        byte[] plain = new byte[100_000];
        byte[] packed = new byte[2 * plain.length];
        new Random(1).nextBytes(plain);
        Deflater deflater = new Deflater();
        while (!done.get()) {
            deflater.reset();
            deflater.setInput(plain);
            deflater.finish();
            deflater.deflate(packed);
            busy.countDown();
        }
        deflater.end();
    }
}
