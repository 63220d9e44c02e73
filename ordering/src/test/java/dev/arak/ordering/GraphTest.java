package dev.arak.ordering;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.arak.threads.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class GraphTest {
    @Property(seed = "1", tries = 100)
    void aPatternGivesEachEdgeOfItsSymmetricPartOnce(
            @ForAll @IntRange(min = 1, max = 12) int size, @ForAll @IntRange(max = 80) int entries, @ForAll long seed) {
        Random random = new Random(seed);
        boolean[][] joined = new boolean[size][size];
        List<int[]> pattern = new ArrayList<>();
        for (int k = 0; k < entries; k++) {
            int row = random.nextInt(size);
            int column = random.nextInt(size);
            pattern.add(new int[] {column, row});
            joined[row][column] = row != column;
            joined[column][row] = row != column;
        }
        Graph graph = Graphs.ofEdges(size, pattern);
        for (int v = 0; v < size; v++) {
            boolean[] row = joined[v];
            assertThat(Graphs.neighbours(graph, v))
                    .containsExactlyInAnyOrder(
                            IntStream.range(0, size).filter(u -> row[u]).toArray());
        }
    }

    @Property(seed = "2", tries = 100)
    void aTriangleGivesTheGraphOfItsPattern(@ForAll @IntRange(min = 1, max = 12) int size, @ForAll long seed) {
        Random random = new Random(seed);
        int[] starts = new int[size + 1];
        int[] rows = new int[size * size];
        for (int column = 0, next = 0; column < size; starts[++column] = next) {
            for (int row = column; row < size; row++) {
                if (random.nextBoolean()) {
                    rows[next++] = row;
                }
            }
        }
        Graph triangle = Graph.ofTriangle(size, starts, rows, Workers.ONE);
        Graph pattern = Graph.ofPattern(size, starts, rows, Workers.ONE);
        for (int v = 0; v < size; v++) {
            assertThat(Graphs.neighbours(triangle, v)).containsExactlyInAnyOrder(Graphs.neighbours(pattern, v));
        }
    }

    @Test
    void adjacencyIsAdoptedWithoutACopy() {
        int[] neighbours = {1, 0};
        assertThat(Graph.of(new int[] {0, 1, 2}, neighbours).neighbours()).isSameAs(neighbours);
    }

    @Test
    void malformedArraysAreRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> Graph.of(new int[0], new int[0]));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Graph.ofPattern(2, new int[] {0, 0}, new int[0], Workers.ONE));
        assertThatIllegalArgumentException().isThrownBy(() -> Graph.of(new int[] {1, 1}, new int[1]));
        assertThatIllegalArgumentException().isThrownBy(() -> Graph.of(new int[] {0, 1}, new int[] {-1}));
        assertThatIllegalArgumentException().isThrownBy(() -> Graph.of(new int[] {0, 2, 1}, new int[2]));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Graph.ofPattern(1, new int[] {0, 2}, new int[1], Workers.ONE));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Graph.ofPattern(1, new int[] {0, 1}, new int[] {1}, Workers.ONE))
                .withMessageContaining("index 1");
    }
}
