package dev.arak.ordering;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** What both orderings promise. */
class OrderingsTest {
    private static final List<Function<Graph, int[]>> METHODS =
            List.of(MinimumDegree::order, graph -> NestedDissection.order(graph, 2));

    @Property(seed = "2", tries = 60)
    void anyGraphIsPermutedAndLeftUnchanged(
            @ForAll @IntRange(min = 2, max = 1200) int size,
            @ForAll @IntRange(min = 1, max = 5) int density,
            @ForAll @IntRange(min = 1, max = 3) int twins,
            @ForAll boolean hubs,
            @ForAll long seed) {
        Random random = new Random(seed);
        Graph plain = hubs ? Graphs.powerLaw(size, density, random) : Graphs.random(size, size * density / 2, random);
        Graph graph = Graphs.withTwins(plain, twins);
        int[] before = graph.neighbours().clone();
        orders(graph);
        assertThat(Arrays.equals(graph.neighbours(), before)).isTrue();
    }

    @Test
    void emptyAndEdgelessGraphs() {
        for (int size : new int[] {0, 1, 200_000}) {
            orders(Graphs.ofEdges(size, List.of()));
        }
    }

    @Test
    void aChainLongerThanCoordinatesReach() {
        orders(Graphs.grid(500_000, 1, 1));
    }

    @Test
    void manySmallComponents() {
        orders(Graphs.ofEdges(
                90_000,
                IntStream.range(0, 90_000)
                        .mapToObj(v -> new int[] {v, v - v % 9})
                        .toList()));
    }

    @Test
    void aCompleteGraph() {
        orders(Graphs.withTwins(Graphs.grid(1, 1, 1), 400));
    }

    @Test
    void aHubComesLast() {
        List<int[]> edges = new ArrayList<>(Graphs.edges(Graphs.grid(70_001, 1, 1)));
        IntStream.range(0, 70_001).forEach(v -> edges.add(new int[] {5, v}));
        for (int[] order : orders(Graphs.ofEdges(70_001, edges))) {
            assertThat(order[70_000]).isEqualTo(5);
        }
    }

    @Test
    void twinsStayTogether() {
        for (int[] order : orders(Graphs.withTwins(Graphs.grid(9, 9, 9), 3))) {
            assertThat(IntStream.range(0, order.length)).allMatch(k -> order[k] / 3 == order[k - k % 3] / 3);
        }
    }

    @Test
    void anInterruptCancelsAndStaysSet() {
        Graph graph = Graphs.grid(20, 20, 20);
        for (Function<Graph, int[]> method : METHODS) {
            Thread.currentThread().interrupt();
            try {
                assertThatThrownBy(() -> assertThat(method.apply(graph)).isNull())
                        .isInstanceOf(CancellationException.class);
            } finally {
                assertThat(Thread.interrupted()).isTrue();
            }
        }
    }

    private static List<int[]> orders(Graph graph) {
        List<int[]> orders = METHODS.stream().map(method -> method.apply(graph)).toList();
        assertThat(orders).allMatch(order -> Graphs.isPermutation(order, graph.size()));
        return orders;
    }
}
