package dev.arak.ordering.separator;

import static dev.arak.ordering.separator.Separator.CUT;
import static dev.arak.ordering.separator.Separator.LEFT;
import static dev.arak.ordering.separator.Separator.RIGHT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arak.ordering.Graph;
import dev.arak.ordering.Graphs;
import dev.arak.ordering.graph.Arrangement;
import dev.arak.ordering.graph.Subgraph;
import dev.arak.ordering.graph.WeightedGraph;
import dev.arak.ordering.support.Cancellation;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class SeparatorTest {
    private final Cancellation cancellation = new Cancellation();

    @Property(seed = "10", tries = 25)
    void searchAndRefinementKeepASeparatorValid(@ForAll boolean mesh, @ForAll long seed) {
        Random random = new Random(seed);
        Graph graph = mesh ? Graphs.cloud(1000, random) : Graphs.powerLaw(1000, 2, random);
        WeightedGraph weighted = Graphs.weighted(graph, random.ints(1000, 1, 6).toArray());
        Separator separator = new Separator();
        new MultilevelSearch(new MoveRefiner(cancellation), cancellation).separate(weighted, 2, 0, separator);
        assertValid(graph, weighted, separator);
        assertThat(separator.isUsable()).isTrue();

        double before = separator.cost();
        new FlowRefiner(cancellation).refine(weighted, separator);
        assertValid(graph, weighted, separator);
        assertThat(separator.cost()).isLessThanOrEqualTo(before);
    }

    @Test
    void bothRefinersFindTheLightColumnNearby() {
        Graph graph = Graphs.grid(41, 10, 1);
        WeightedGraph weighted = Graphs.weighted(
                graph, IntStream.range(0, 410).map(v -> v % 41 == 20 ? 1 : 3).toArray());
        for (boolean byFlow : new boolean[] {false, true}) {
            Separator separator = new Separator();
            separator.clear(410);
            for (int v = 0; v < 410; v++) {
                separator.place(v, v % 41 < 19 ? LEFT : v % 41 > 19 ? RIGHT : CUT, weighted.weights[v]);
            }
            if (byFlow) {
                new FlowRefiner(cancellation).refine(weighted, separator);
            } else {
                new MoveRefiner(cancellation).refine(weighted, separator);
            }
            assertValid(graph, weighted, separator);
            assertThat(separator.weights).containsExactly(600, 600, 10);
        }
    }

    @Test
    void aLatticeHasADiagonalPlaneAndARandomGraphHasNone() {
        Separator separator = new Separator();
        assertThat(findsPlane(Graphs.grid(20, 20, 20), separator)).isTrue();
        assertThat(separator.cutSize).isLessThanOrEqualTo(20 * 20 * 3 / 4);
        assertThat(findsPlane(Graphs.random(500, 4000, new Random(17)), separator))
                .isFalse();
    }

    private boolean findsPlane(Graph graph, Separator separator) {
        int size = graph.size();
        WeightedGraph weighted =
                Graphs.weighted(graph, IntStream.range(0, size).map(v -> 1).toArray());
        Subgraph subgraph = new Subgraph(new Arrangement(weighted, false), cancellation);
        subgraph.extract(0, size);
        PseudoCoordinates coordinates = new PseudoCoordinates(size);
        new Surveyor(subgraph, coordinates, cancellation).fromLandmarks();
        return new LevelSetSearch(subgraph, coordinates, size, new MoveRefiner(cancellation)).separate(separator);
    }

    @Test
    void spokesCoarsenThoughNoEdgeJoinsThem() {
        Graph star = Graphs.ofEdges(
                4000, IntStream.range(1, 4000).mapToObj(v -> new int[] {0, v}).toList());
        Coarsener hierarchy = new Coarsener(cancellation);
        hierarchy.start(
                Graphs.weighted(star, IntStream.range(0, 4000).map(v -> 1).toArray()));
        WeightedGraph coarsest = hierarchy.graph(hierarchy.coarsen(0, 100, 0));
        assertThat(coarsest.size).isLessThanOrEqualTo(100);
        assertThat(Arrays.stream(coarsest.weights, 0, coarsest.size).sum()).isEqualTo(4000);
    }

    @Test
    void coarseningEndsWhereNoVerticesCanBeMerged() {
        Graph dust = Graphs.ofEdges(500, List.of());
        Coarsener hierarchy = new Coarsener(cancellation);
        hierarchy.start(
                Graphs.weighted(dust, IntStream.range(0, 500).map(v -> 1).toArray()));
        assertThat(hierarchy.graph(hierarchy.coarsen(0, 100, 0)).size).isEqualTo(500);
    }

    @Property(seed = "11", tries = 300)
    void theFlowFindsTheLightestCut(@ForAll @IntRange(min = 1, max = 10) int size, @ForAll long seed) {
        Random random = new Random(seed);
        Graph graph = Graphs.random(size, 2 * size, random);
        int[] weights = random.ints(size, 1, 8).toArray();
        byte[] terminals = new byte[size];
        for (int k = 0; k < 2; k++) {
            terminals[random.nextInt(size)] |= (byte) VertexFlow.SOURCE;
            terminals[random.nextInt(size)] |= (byte) VertexFlow.SINK;
        }
        VertexFlow flow = new VertexFlow(cancellation);
        flow.maximize(Graphs.weighted(graph, weights), terminals);

        List<int[]> edges = Graphs.edges(graph);
        int found = IntStream.range(0, size)
                .map(v -> flow.sideOf(v, RIGHT) == CUT ? 1 << v : 0)
                .sum();
        int lightest = IntStream.range(0, 1 << size)
                .filter(set -> separates(set, edges, terminals))
                .map(set -> weight(set, weights))
                .min()
                .orElseThrow();
        assertThat(separates(found, edges, terminals)).isTrue();
        assertThat(weight(found, weights)).isEqualTo(lightest);
    }

    private static int weight(int set, int[] weights) {
        return IntStream.range(0, weights.length)
                .map(v -> (set >> v & 1) * weights[v])
                .sum();
    }

    private static boolean separates(int set, List<int[]> edges, byte[] terminals) {
        int reached = 0;
        int sinks = 0;
        for (int v = 0; v < terminals.length; v++) {
            reached |= (terminals[v] & VertexFlow.SOURCE) != 0 ? (1 << v) & ~set : 0;
            sinks |= (terminals[v] & VertexFlow.SINK) != 0 ? 1 << v : 0;
        }
        for (int round = 0; round < terminals.length; round++) {
            for (int[] edge : edges) {
                reached |= (((reached >> edge[0]) & 1) << edge[1]) & ~set;
            }
        }
        return (reached & sinks) == 0;
    }

    private static void assertValid(Graph graph, WeightedGraph weighted, Separator separator) {
        byte[] sides = separator.sides;
        assertThat(Graphs.edges(graph)).noneMatch(edge -> sides[edge[0]] == LEFT && sides[edge[1]] == RIGHT);
        int[] weights = new int[3];
        IntStream.range(0, graph.size()).forEach(v -> weights[sides[v]] += weighted.weights[v]);
        assertThat(separator.weights).isEqualTo(weights);
        assertThat(Arrays.stream(separator.cut, 0, separator.cutSize).sorted().toArray())
                .isEqualTo(IntStream.range(0, graph.size())
                        .filter(v -> sides[v] == CUT)
                        .toArray());
    }
}
