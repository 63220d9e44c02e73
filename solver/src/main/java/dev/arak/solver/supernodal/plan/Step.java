package dev.arak.solver.supernodal.plan;

import dev.arak.kernels.Updates;
import dev.arak.kernels.factor.PanelKernels;
import dev.arak.scheduler.Runner;
import dev.arak.solver.symbolic.Structure;

/** A task of the factorization. Each owns what it writes, and pulls in the updates of panels that are final. */
public interface Step {
    void run(PanelKernels kernels, Structure structure);

    /** Its name in a trace, if it calls no kernel. */
    default String label() {
        return "finish";
    }

    /**
     * All the work on a range of panels.
     *
     * @param firstSource the updates of earlier sources are done, and with them the loading of their targets
     */
    record Panels(int from, int to, int firstSource) implements Step {
        public Panels(int from, int to) {
            this(from, to, 0);
        }

        @Override
        public void run(PanelKernels kernels, Structure structure) {
            Updates updates = structure.updates();
            for (int panel = from; panel < to; panel++) {
                kernels.open(panel, 0, structure.layout().height(panel));
                int first = updates.firstFrom(panel, firstSource);
                if (first == updates.start(panel)) {
                    kernels.assemble();
                }
                pull(kernels, updates, first, updates.start(panel + 1));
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

    /** Reads sources ahead of their use. With none, it only marks a point that tasks can wait for. */
    @SuppressWarnings("ArrayRecordComponent")
    record Fetch(int[] sources) implements Step {
        @Override
        public void run(PanelKernels kernels, Structure structure) {
            for (int source : sources) {
                Runner.checkCancelled();
                kernels.fetch(source);
            }
        }

        @Override
        public String label() {
            return "fetch";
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
