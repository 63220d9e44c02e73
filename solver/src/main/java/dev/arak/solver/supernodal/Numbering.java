package dev.arak.solver.supernodal;

import dev.arak.kernels.Compression;
import dev.arak.kernels.EntryMap;
import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.factor.FactorShape;
import dev.arak.kernels.factor.Ownership;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.machine.Lazy;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.symbolic.Patterns;
import dev.arak.solver.symbolic.Permutations;
import dev.arak.threads.Workers;

/** Where the caller's equations and unknowns are in the panels: what all factors of one analysis share. */
final class Numbering {
    final Outline outline;
    final PanelLayout layout;
    final Lazy<SweepPlan> sweeps;
    private final Ownership ownership;
    private final int[] rowPosition;
    private final int[] columnPosition;

    Numbering(Outline outline, PanelLayout layout, Ownership ownership) {
        this.ownership = ownership;
        this.outline = outline;
        this.layout = layout;
        sweeps = new Lazy<>(() -> new SweepPlan(layout, ownership));
        columnPosition = Permutations.inverse(outline.columnOrder());
        rowPosition = outline.permutesRows() ? Permutations.inverse(outline.rowOrder()) : columnPosition;
    }

    Side rows(Scaling scaling) {
        return new Side(outline.rowOrder(), rowPosition, scaling.rows());
    }

    Side columns(Scaling scaling) {
        return new Side(outline.columnOrder(), columnPosition, scaling.columns());
    }

    EntryMap entries(SparseMatrix a, Workers workers) {
        return Patterns.entryMap(a, rowPosition, columnPosition, workers);
    }

    FactorShape shape(Problem problem) {
        return new FactorShape(layout, problem.type(), problem.form(), new Compression(problem.lowRank()), ownership);
    }
}
