package dev.arak.ordering;

import dev.arak.ordering.graph.WeightedGraph;
import dev.arak.threads.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Graphs to test on, and the plain definitions that results are held against. */
public final class Graphs {
    private Graphs() {}

    public static Graph ofEdges(int size, List<int[]> edges) {
        int[] starts = new int[size + 1];
        edges.forEach(edge -> starts[edge[0]]++);
        IntStream.range(0, size).forEach(v -> starts[v + 1] += starts[v]);
        int[] rows = new int[edges.size()];
        edges.forEach(edge -> rows[--starts[edge[0]]] = edge[1]);
        return Graph.ofPattern(size, starts, rows, Workers.ONE);
    }

    public static List<int[]> edges(Graph graph) {
        List<int[]> edges = new ArrayList<>();
        for (int v = 0; v < graph.size(); v++) {
            for (int u : neighbours(graph, v)) {
                edges.add(new int[] {v, u});
            }
        }
        return edges;
    }

    static int[] neighbours(Graph graph, int v) {
        return Arrays.copyOfRange(graph.neighbours(), graph.starts()[v], graph.starts()[v + 1]);
    }

    /** The 7-point stencil, which is the 5-point one or a chain where sides are 1. */
    public static Graph grid(int width, int height, int depth) {
        List<int[]> edges = new ArrayList<>();
        int size = width * height * depth;
        for (int v = 0; v < size; v++) {
            if (v % width > 0) {
                edges.add(new int[] {v, v - 1});
            }
            if (v / width % height > 0) {
                edges.add(new int[] {v, v - width});
            }
            if (v >= width * height) {
                edges.add(new int[] {v, v - width * height});
            }
        }
        return ofEdges(size, edges);
    }

    public static Graph random(int size, int edgeCount, Random random) {
        return ofEdges(
                size,
                IntStream.range(0, edgeCount)
                        .mapToObj(k -> new int[] {random.nextInt(size), random.nextInt(size)})
                        .toList());
    }

    /** Random points of the unit cube, each joined to about a dozen near ones. */
    public static Graph cloud(int size, Random random) {
        double[] points = random.doubles(3L * size).toArray();
        double squaredReach = Math.pow(3.5 / size, 2.0 / 3);
        List<int[]> edges = new ArrayList<>();
        for (int v = 0; v < size; v++) {
            for (int u = 0; u < v; u++) {
                double dx = points[3 * v] - points[3 * u];
                double dy = points[3 * v + 1] - points[3 * u + 1];
                double dz = points[3 * v + 2] - points[3 * u + 2];
                if (dx * dx + dy * dy + dz * dz < squaredReach) {
                    edges.add(new int[] {v, u});
                }
            }
        }
        return ofEdges(size, edges);
    }

    /** Preferential attachment: each vertex joins the ends of earlier edges. */
    public static Graph powerLaw(int size, int links, Random random) {
        List<int[]> edges = new ArrayList<>(List.of(new int[] {0, 1}));
        for (int v = 2; v < size; v++) {
            for (int k = 0; k < links; k++) {
                edges.add(new int[] {v, edges.get(random.nextInt(edges.size()))[random.nextInt(2)]});
            }
        }
        return ofEdges(size, edges);
    }

    /** Each vertex v becomes the twins numbered from v·copies. */
    static Graph withTwins(Graph graph, int copies) {
        List<int[]> blocks = edges(graph);
        IntStream.range(0, graph.size()).forEach(v -> blocks.add(new int[] {v, v}));
        List<int[]> edges = new ArrayList<>();
        for (int[] block : blocks) {
            for (int k = 0; k < copies * copies; k++) {
                edges.add(new int[] {block[0] * copies + k / copies, block[1] * copies + k % copies});
            }
        }
        return ofEdges(graph.size() * copies, edges);
    }

    static Graph shuffled(Graph graph, Random random) {
        List<Integer> names =
                new ArrayList<>(IntStream.range(0, graph.size()).boxed().toList());
        Collections.shuffle(names, random);
        return ofEdges(
                graph.size(),
                edges(graph).stream()
                        .map(edge -> new int[] {names.get(edge[0]), names.get(edge[1])})
                        .toList());
    }

    public static WeightedGraph weighted(Graph graph, int[] weights) {
        WeightedGraph weighted = new WeightedGraph();
        weighted.size = graph.size();
        weighted.starts = graph.starts();
        weighted.neighbours = graph.neighbours();
        weighted.weights = weights;
        weighted.totalWeight = Arrays.stream(weights).sum();
        return weighted;
    }

    public static boolean isPermutation(int[] order, int size) {
        return Arrays.equals(
                Arrays.stream(order).sorted().toArray(),
                IntStream.range(0, size).toArray());
    }

    /** The sum of the squared column counts of L: each column passes its pattern to the first column in it. */
    static long operations(Graph graph, int[] order) {
        int[] placeOf = new int[order.length];
        BitSet[] columns = new BitSet[order.length];
        for (int k = 0; k < order.length; k++) {
            placeOf[order[k]] = k;
            columns[k] = new BitSet();
        }
        long sum = 0;
        for (int k = 0; k < order.length; k++) {
            for (int u : neighbours(graph, order[k])) {
                columns[k].set(placeOf[u]);
            }
            columns[k].clear(0, k + 1);
            long count = columns[k].cardinality() + 1L;
            sum += count * count;
            if (count > 1) {
                columns[columns[k].nextSetBit(0)].or(columns[k]);
            }
        }
        return sum;
    }

    /** Minimum degree with exact degrees, on the filled graph itself. */
    static int[] exactMinimumDegree(Graph graph) {
        BitSet[] adjacent = new BitSet[graph.size()];
        Arrays.setAll(adjacent, v -> new BitSet());
        edges(graph).forEach(edge -> adjacent[edge[0]].set(edge[1]));
        List<Integer> left =
                new ArrayList<>(IntStream.range(0, graph.size()).boxed().toList());
        int[] order = new int[graph.size()];
        for (int k = 0; k < order.length; k++) {
            Integer pivot = Collections.min(left, (v, u) -> adjacent[v].cardinality() - adjacent[u].cardinality());
            left.remove(pivot);
            order[k] = pivot;
            adjacent[pivot].stream().forEach(v -> {
                adjacent[v].or(adjacent[pivot]);
                adjacent[v].clear(v);
                adjacent[v].clear(pivot);
            });
        }
        return order;
    }
}
