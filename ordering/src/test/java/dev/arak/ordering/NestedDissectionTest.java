package dev.arak.ordering;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.arak.ordering.graph.WeightedGraph;
import dev.arak.ordering.separator.MoveRefiner;
import dev.arak.ordering.separator.MultilevelSearch;
import dev.arak.ordering.separator.Separator;
import dev.arak.ordering.support.Cancellation;
import dev.arak.threads.Workers;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NestedDissectionTest {
    @Test
    void theOrderIsTheSameOnAnyNumberOfThreads() {
        Random random = new Random(6);
        for (Graph graph :
                List.of(Graphs.grid(30, 28, 26), Graphs.cloud(8000, random), Graphs.powerLaw(20_000, 2, random))) {
            int[] serial = NestedDissection.order(graph, 1);
            for (int threads : new int[] {2, 3, 8}) {
                assertThat(NestedDissection.order(graph, threads)).isEqualTo(serial);
            }
            assertThat(NestedDissection.order(
                            graph, new Workers(3, job -> new Thread(job).start()), new Cancellation()))
                    .isEqualTo(serial);
            assertThat(threadsAskedFor(graph, 3)).isBetween(1, 2);
        }
    }

    @Test
    void oneThreadOrASmallGraphStartsNone() {
        Graph large = Graphs.grid(20, 20, 20);
        Graph small = Graphs.grid(40, 40, 1);
        assertThat(threadsAskedFor(large, 1)).isZero();
        assertThat(threadsAskedFor(small, 8)).isZero();
    }

    @Test
    void aCubeCostsFarLessThanByMinimumDegreeInAnyNumbering() {
        Graph cube = Graphs.grid(24, 24, 24);
        long byDegree = Graphs.operations(cube, MinimumDegree.order(cube));
        for (Graph graph : List.of(cube, Graphs.shuffled(cube, new Random(7)))) {
            assertThat(Graphs.operations(graph, NestedDissection.order(graph, 1)))
                    .isLessThan(byDegree * 4 / 10);
        }
    }

    @Test
    void anUnstructuredMeshCostsLessThanByMinimumDegree() {
        Graph cloud = Graphs.cloud(10_000, new Random(8));
        assertThat(Graphs.operations(cloud, NestedDissection.order(cloud, 1)))
                .isLessThan(Graphs.operations(cloud, MinimumDegree.order(cloud)) * 6 / 10);
    }

    @Test
    void aGraphWithNoUsableSeparatorIsOrderedByMinimumDegree() {
        // Any 20 vertices neighbour nearly all others, though none is dense.
        Graph expander = Graphs.random(1000, 100_000, new Random(9));
        WeightedGraph weighted =
                Graphs.weighted(expander, IntStream.range(0, 1000).map(v -> 1).toArray());
        Cancellation cancellation = new Cancellation();
        Separator separator = new Separator();
        new MultilevelSearch(new MoveRefiner(cancellation), cancellation).separate(weighted, 2, 0, separator);
        assertThat(separator.isUsable()).isFalse();

        long byDegree = Graphs.operations(expander, MinimumDegree.order(expander));
        assertThat(Graphs.operations(expander, NestedDissection.order(expander, 1)))
                .isLessThan(byDegree * 101 / 100);
    }

    @Test
    void zeroThreadsAreRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> NestedDissection.order(Graphs.grid(2, 2, 2), 0));
    }

    private static int threadsAskedFor(Graph graph, int threads) {
        AtomicInteger count = new AtomicInteger();
        NestedDissection.order(graph, new Workers(threads, job -> count.incrementAndGet()), new Cancellation());
        return count.get();
    }
}
