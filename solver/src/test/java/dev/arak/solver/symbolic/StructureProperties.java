package dev.arak.solver.symbolic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arak.kernels.PanelLayout;
import dev.arak.matrix.SparseMatrix;
import dev.arak.ordering.Graph;
import dev.arak.ordering.NestedDissection;
import dev.arak.testmatrices.ModelProblem;
import dev.arak.threads.Workers;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class StructureProperties {
    /** The columns of L, by playing the elimination. */
    private static BitSet[] fill(Graph graph, int[] order) {
        int[] position = Permutations.inverse(order);
        BitSet[] columns = new BitSet[order.length];
        Arrays.setAll(columns, column -> new BitSet());
        for (int column = 0; column < order.length; column++) {
            BitSet rows = columns[column];
            for (int edge = graph.starts()[order[column]]; edge < graph.starts()[order[column] + 1]; edge++) {
                rows.set(position[graph.neighbours()[edge]]);
            }
            rows.clear(0, column + 1);
            rows.stream().forEach(row -> columns[row].or(rows));
        }
        return columns;
    }

    @Property(tries = 200, seed = "5")
    void countsAreExactAndPanelsHoldTheFill(
            @ForAll @IntRange(max = 120) int order,
            @ForAll @IntRange(min = 1, max = 40) int widest,
            @ForAll long seed) {
        Random random = new Random(seed);
        SparseMatrix.Builder builder = SparseMatrix.builder(order, order);
        IntStream.range(0, order * random.nextInt(1, 7) / 2)
                .forEach(entry -> builder.add(random.nextInt(order), random.nextInt(order), 1));
        Graph graph = Patterns.graph(builder.build(), Permutations.identity(order), Workers.ONE);
        int[] requested = Permutations.sortedBy(random.ints(order, 0, 1000).toArray(), 1000);
        EliminationTree tree = new EliminationTree(graph, requested);
        assertThat(tree.counts)
                .containsExactly(Arrays.stream(fill(graph, tree.order))
                        .mapToInt(rows -> rows.cardinality() + 1)
                        .toArray());
        assertThat(tree.nonzeros())
                .isEqualTo(Arrays.stream(fill(graph, requested))
                        .mapToLong(rows -> rows.cardinality() + 1)
                        .sum());

        int overhead = random.nextInt(200);
        Structure structure = Structure.of(graph, tree, (width, below) -> overhead + width * (width + below), widest);
        PanelLayout layout = structure.layout();
        BitSet[] columns = fill(graph, structure.order());
        Density grid = new Density(order, order);
        grid.add(layout, 0);
        double[] density = grid.shares();
        for (int column = 0; column < order; column++) {
            int at = column * order;
            assertThat(Arrays.stream(density, at, at + column)).allMatch(share -> share == 0);
            assertThat(columns[column].stream()).allMatch(row -> density[at + row] == 1);
        }
        for (int panel = 0; panel < layout.panels(); panel++) {
            int index = panel;
            int[] rows = IntStream.range(0, layout.height(panel))
                    .map(position -> layout.row(index, position))
                    .toArray();
            assertThat(rows).isSorted().doesNotHaveDuplicates();
            assertThat(layout.width(panel)).isBetween(1, widest);
            for (int column = layout.firstColumn(panel); column < layout.firstColumn(panel + 1); column++) {
                Arrays.stream(rows).forEach(columns[column]::clear);
                assertThat(columns[column].isEmpty()).isTrue();
            }
        }
    }

    @Example
    void theModelDecidesWhatMerges() {
        Graph graph = Patterns.graph(ModelProblem.LAP2D.generate(30), Permutations.identity(900), Workers.ONE);
        EliminationTree tree = new EliminationTree(graph, NestedDissection.order(graph, 1));
        int exact = Supernodes.exact(tree).count();
        assertThat(Structure.of(graph, tree, (width, below) -> width * width, 200)
                        .layout()
                        .panels())
                .isEqualTo(exact);
        assertThat(Structure.of(graph, tree, (width, below) -> 1, 200).layout().panels())
                .isBetween(10, exact / 5);
    }

    @Example
    void wideSiblingsStayApartFromTheirParent() {
        for (int side : new int[] {Supernodes.WIDE - 1, Supernodes.WIDE}) {
            int order = 2 * side + 10;
            SparseMatrix.Builder builder = SparseMatrix.builder(order, order);
            for (int column = 0; column < order; column++) {
                for (int row = column; row < order; row++) {
                    if (row / side == column / side || row >= 2 * side) {
                        builder.add(row, column, 1);
                    }
                }
            }
            Graph graph = Patterns.graph(builder.build(), Permutations.identity(order), Workers.ONE);
            EliminationTree tree = new EliminationTree(graph, Permutations.identity(order));
            Supernodes nodes = Amalgamation.of(tree, (width, below) -> 100 + width * (width / 2.0 + below));
            assertThat(nodes.parent()).isEqualTo(side < Supernodes.WIDE ? new int[] {1, -1} : new int[] {2, 2, -1});
        }
    }

    @Example
    void spokesOfAHubAndLoneUnknownsSharePanels() {
        SparseMatrix.Builder builder = SparseMatrix.builder(400, 400);
        IntStream.range(200, 399).forEach(spoke -> builder.add(399, spoke, 1));
        Graph graph = Patterns.graph(builder.build(), Permutations.identity(400), Workers.ONE);
        EliminationTree tree = new EliminationTree(graph, Permutations.identity(400));
        PanelLayout layout = Structure.of(graph, tree, (width, below) -> 100 + width * width, 200)
                .layout();
        assertThat(layout.panels()).isBetween(400 / 40, 400 / 8);
    }

    @Example
    void reorderingInsideSupernodesJoinsRuns() {
        Graph graph = Patterns.graph(ModelProblem.TETRA.generate(3000), Permutations.identity(3000), Workers.ONE);
        Supernodes nodes = Supernodes.exact(new EliminationTree(graph, NestedDissection.order(graph, 1)));
        RowSets sets = RowSets.of(graph, nodes, Workers.ONE);
        int[] refined = Permutations.inverse(PartitionRefinement.of(nodes, nodes.first(), sets, Workers.ONE));
        assertThat(runs(sets, refined)).isLessThan(runs(sets, Permutations.identity(3000)) * 3 / 4);
    }

    private static long runs(RowSets sets, int[] position) {
        long runs = 0;
        for (int node = 0; node + 1 < sets.start().length; node++) {
            int[] rows = Arrays.stream(sets.rows(), sets.start()[node], sets.start()[node + 1])
                    .map(row -> position[row])
                    .sorted()
                    .toArray();
            runs += IntStream.range(0, rows.length)
                    .filter(i -> i == 0 || rows[i] != rows[i - 1] + 1)
                    .count();
        }
        return runs;
    }
}
