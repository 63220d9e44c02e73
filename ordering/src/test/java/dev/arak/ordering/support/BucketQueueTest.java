package dev.arak.ordering.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** A queue that gave out the wrong vertex would still lead to a valid order, only to a worse one. */
class BucketQueueTest {
    @Test
    void agreesWithAListThroughResetsThatLeaveItFull() {
        Random random = new Random(5);
        BucketQueue queue = new BucketQueue();
        for (int round = 0; round < 50; round++) {
            int[] keys = new int[1 + random.nextInt(30)];
            int keyBound = 1 + random.nextInt(round + 1);
            queue.reset(keys.length, keyBound);
            List<Integer> latestFirst = new ArrayList<>();
            for (int step = 0; step < 200; step++) {
                Integer v = random.nextInt(keys.length);
                if (random.nextInt(4) == 0) {
                    Integer least = latestFirst.stream()
                            .sorted(Comparator.comparingInt(u -> keys[u]))
                            .findFirst()
                            .orElse(BucketQueue.NONE);
                    assertThat(queue.poll()).isEqualTo(least);
                    latestFirst.remove(least);
                } else if (latestFirst.remove(v)) {
                    queue.remove(v);
                } else {
                    keys[v] = random.nextInt(keyBound);
                    queue.add(v, keys[v]);
                    latestFirst.add(0, v);
                }
            }
        }
    }
}
