package dev.arak.solver.supernodal;

import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.factor.Factor;
import dev.arak.kernels.factor.Sweep;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.access.DenseStorage;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.vectors.Column;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Solves forward only where a sparse right-hand side's paths to the root go, and backward only on those of the wanted unknowns. */
final class PathSolver {
    private final PanelLayout layout;
    private final boolean complex;
    private final Side equations;
    private final Side wanted;
    private final BitSet backward;
    private final Sweep sweep;
    private final Sweep.Steps steps;

    /** @param wanted by the index in their own list */
    PathSolver(Factor factor, Side equations, Side wanted) {
        this.equations = equations;
        this.wanted = wanted;
        layout = factor.shape().layout();
        complex = factor.shape().type().complex();
        backward = paths(wanted.position());
        Heap.admit(2L * layout.order() * factor.shape().type().bytes(), "the solve");
        sweep = factor.sweep(layout.rows(), layout.order(), 1);
        steps = sweep.steps();
    }

    private BitSet paths(int[] positions) {
        BitSet panels = new BitSet();
        for (int position : positions) {
            for (int panel = layout.panelOf(position); panel >= 0 && !panels.get(panel); panel = layout.parent(panel)) {
                panels.set(panel);
            }
        }
        return panels;
    }

    void solve(SparseMatrix b, int column, DenseStorage x) {
        int[] entries = IntStream.range(b.columnStart(column), b.columnStart(column + 1))
                .toArray();
        int[] positions = IntStream.of(entries)
                .map(entry -> equations.position()[b.rowIndex(entry)])
                .toArray();
        double[] scales = IntStream.of(entries)
                .mapToDouble(entry -> equations.scales()[b.rowIndex(entry)])
                .toArray();
        double[][] given = {
            IntStream.of(entries).mapToDouble(b::real).toArray(),
            IntStream.of(entries).mapToDouble(b::imaginary).toArray()
        };
        double[][] found = x.imaginary() == null ? new double[][] {x.real()} : new double[][] {x.real(), x.imaginary()};
        // As in any solve, a power of two keeps the entries within single precision's range.
        double size = Column.unitFor(new Column(given[0], given[1], 0, entries.length, 1).size(scales, true, true));
        BitSet forward = paths(positions);
        // A real factor takes the two planes in turn.
        for (int first = 0, planes = complex ? 2 : 1; first < found.length; first += planes) {
            sweep.clear(0, layout.order());
            for (int part = 0; part < planes; part++) {
                sweep.plane(0, part).load(0, entries.length, given[first + part], 0, positions, scales, 1 / size);
            }
            forward.stream().forEach(panel -> steps.forward(panel, panel + 1, false));
            for (int panel = backward.length() - 1; panel >= 0; panel = backward.previousSetBit(panel - 1)) {
                steps.backward(panel, panel + 1, false);
            }
            for (int part = 0; part < planes; part++) {
                sweep.plane(0, part)
                        .store(
                                0,
                                x.rows(),
                                found[first + part],
                                column * x.rows(),
                                wanted.position(),
                                wanted.scales(),
                                size);
            }
        }
    }
}
