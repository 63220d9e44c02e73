package dev.arak.solver.supernodal.plan;

import dev.arak.kernels.Updates;
import dev.arak.kernels.factor.PanelKernels;
import dev.arak.scheduler.Runner;
import dev.arak.solver.symbolic.Structure;

/** A task of the factorization. Each owns what it writes, and pulls in the updates of panels that are final. */
public sealed interface Step {
    void run(PanelKernels kernels, Structure structure);

    /** All the work on a range of panels. */
    record Panels(int from, int to) implements Step {
        @Override
        public void run(PanelKernels kernels, Structure structure) {
            Updates updates = structure.updates();
            for (int panel = from; panel < to; panel++) {
                kernels.open(panel, 0, structure.layout().height(panel));
                kernels.assemble();
                pull(kernels, updates, updates.start(panel), updates.start(panel + 1));
                kernels.factor(panel);
            }
        }
    }

    /** Some of the updates of a tile; the first such step also loads the matrix's entries. */
    record Update(int panel, int fromRow, int toRow, int fromUpdate, int toUpdate) implements Step {
        @Override
        public void run(PanelKernels kernels, Structure structure) {
            kernels.open(panel, fromRow, toRow);
            if (fromUpdate == structure.updates().start(panel)) {
                kernels.assemble();
            }
            pull(kernels, structure.updates(), fromUpdate, toUpdate);
        }
    }

    record Diagonal(int panel) implements Step {
        @Override
        public void run(PanelKernels kernels, Structure structure) {
            kernels.factorDiagonal(panel);
        }
    }

    record Solve(int panel, int fromRow, int toRow) implements Step {
        @Override
        public void run(PanelKernels kernels, Structure structure) {
            kernels.solveRows(panel, fromRow, toRow);
        }
    }

    record Finish(int panel) implements Step {
        @Override
        public void run(PanelKernels kernels, Structure structure) {
            kernels.finish(panel);
        }
    }

    private static void pull(PanelKernels kernels, Updates updates, int from, int to) {
        for (int update = from; update < to; update++) {
            Runner.checkCancelled();
            kernels.update(updates.source(update), updates.first(update), updates.count(update));
        }
    }
}
