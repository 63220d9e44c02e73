package dev.arak.mpi.engine;

import dev.arak.kernels.PanelLayout;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.access.SparseStorage;
import dev.arak.scheduler.IntList;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.symbolic.Permutations;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The entries of a pattern that each rank needs: those that lie in its panels. */
final class LocalEntries {
    private final int[][] entries;

    LocalEntries(SparseMatrix a, Distribution distribution, int ranks) {
        Outline outline = distribution.outline();
        PanelLayout layout = distribution.structure().layout();
        int[] owners = distribution.owners();
        int[] rowPosition = Permutations.inverse(outline.rowOrder());
        int[] columnPosition = Permutations.inverse(outline.columnOrder());
        int[] ownerOfPosition = new int[layout.order()];
        for (int panel = 0; panel < owners.length; panel++) {
            Arrays.fill(ownerOfPosition, layout.firstColumn(panel), layout.firstColumn(panel + 1), owners[panel]);
        }
        List<IntList> lists = Stream.generate(IntList::new).limit(ranks).toList();
        for (int column = 0; column < a.columns(); column++) {
            for (int entry = a.columnStart(column); entry < a.columnStart(column + 1); entry++) {
                lists.get(ownerOfPosition[Math.min(rowPosition[a.rowIndex(entry)], columnPosition[column])])
                        .add(entry);
            }
        }
        entries = lists.stream().map(IntList::toArray).toArray(int[][]::new);
    }

    /** The problem with one rank's entries alone, in the same numbering. */
    Problem of(Problem whole, int rank) {
        SparseMatrix a = whole.matrix();
        int[] own = entries[rank];
        int[] starts = new int[a.columns() + 1];
        for (int column = 0, next = 0; column < a.columns(); starts[++column] = next) {
            while (next < own.length && own[next] < a.columnStart(column + 1)) {
                next++;
            }
        }
        return whole.with(new SparseStorage(
                        a.rows(),
                        a.symmetry(),
                        starts,
                        IntStream.of(own).map(a::rowIndex).toArray(),
                        IntStream.of(own).mapToDouble(a::real).toArray(),
                        a.isComplex()
                                ? IntStream.of(own).mapToDouble(a::imaginary).toArray()
                                : null)
                .adopt());
    }
}
