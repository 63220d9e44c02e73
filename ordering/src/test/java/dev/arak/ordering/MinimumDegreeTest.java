package dev.arak.ordering;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arak.ordering.degree.LeafOrderer;
import dev.arak.ordering.graph.Arrangement;
import dev.arak.ordering.support.Cancellation;
import dev.arak.threads.Workers;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class MinimumDegreeTest {
    @Property(seed = "3", tries = 20)
    void aTreeGetsNoFill(@ForAll @IntRange(min = 2, max = 100) int size, @ForAll long seed) {
        Graph tree = Graphs.powerLaw(size, 1, new Random(seed));
        assertThat(Graphs.operations(tree, MinimumDegree.order(tree))).isEqualTo(4L * (size - 1) + 1);
    }

    /** These graphs fill enough to make the store of cliques compact itself several times. */
    @Property(seed = "4", tries = 15)
    void approximateDegreesDoAboutAsWellAsExactOnes(@ForAll boolean mesh, @ForAll long seed) {
        Random random = new Random(seed);
        Graph graph = mesh ? Graphs.shuffled(Graphs.grid(8, 8, 8), random) : Graphs.random(500, 1500, random);
        long exact = Graphs.operations(graph, Graphs.exactMinimumDegree(graph));
        assertThat(Graphs.operations(graph, MinimumDegree.order(graph))).isLessThan(exact * 6 / 5);
    }

    @Property(seed = "5", tries = 10)
    void aLeafIsEliminatedTowardsItsHalo(@ForAll @IntRange(min = 3, max = 50) int size) {
        int[] weights = new int[size];
        Arrays.fill(weights, 1);
        weights[size - 1] = 5;
        Arrangement chain = new Arrangement(Graphs.weighted(Graphs.grid(size, 1, 1), weights), true);
        new LeafOrderer(chain, new Cancellation()).order(0, size - 1);
        assertThat(chain.order).isSorted();
    }

    /** Each hub has too few spokes for AMD's own rule, and only the hubs' numbers make them last. */
    @Test
    void aFewHubsAreSetAside() {
        int spokes = 100_000;
        int hubs = 100;
        Random random = new Random(1);
        int[] starts = IntStream.rangeClosed(0, spokes + hubs)
                .map(v -> 2 * Math.min(v, spokes))
                .toArray();
        int[] rows = random.ints(2L * spokes, spokes, spokes + hubs).toArray();
        int[] order = MinimumDegree.order(Graph.ofPattern(spokes + hubs, starts, rows, Workers.ONE));
        assertThat(Arrays.copyOfRange(order, spokes, order.length))
                .isEqualTo(IntStream.range(spokes, order.length).toArray());
    }
}
