package dev.arak.solver.plan;

import dev.arak.kernels.Form;
import dev.arak.kernels.NumberType;
import dev.arak.models.Arithmetic;
import dev.arak.models.CostModel;
import dev.arak.models.Kernel;
import dev.arak.models.KernelCost;
import dev.arak.solver.symbolic.SupernodeCost;

/** A cost model's seconds for the steps of one form of factorization in one type of number. */
public final class Prices implements SupernodeCost {
    /** The two sweeps of a solve read every stored byte, which no kernel of the model accounts for. */
    private static final double SWEEP_SECONDS_PER_BYTE = 1.5e-10;

    /** A small supernode's rows lie in about this many later ones. */
    private static final int TYPICAL_TARGETS = 3;

    private final NumberType type;
    private final int triangles;
    private final KernelCost diagonal;
    private final KernelCost solvePanel;
    private final KernelCost solveTile;
    private final KernelCost updatePanel;
    private final KernelCost updateTile;

    public Prices(CostModel model, NumberType type, Form form) {
        Arithmetic arithmetic = Arithmetic.of(type.single(), type.complex());
        this.type = type;
        triangles = form.triangles();
        diagonal = model.cost(arithmetic, Kernel.valueOf(form.name()));
        solvePanel = model.cost(arithmetic, Kernel.TRSM_CBLK_2D);
        solveTile = model.cost(arithmetic, Kernel.TRSM_BLOK_2D);
        updatePanel = model.cost(arithmetic, Kernel.GEMM_CBLK_2D2D);
        updateTile = model.cost(arithmetic, Kernel.GEMM_BLOK_2D2D);
    }

    double diagonal(int width) {
        return diagonal.seconds(0, width, 0);
    }

    double solve(int rows, int width, boolean tiled) {
        return rows == 0 ? 0 : triangles * (tiled ? solveTile : solvePanel).seconds(rows, width, 0);
    }

    /** @param head whether the first {@code columns} rows lie in the diagonal block, where only a triangle is computed */
    double update(int rows, int columns, int depth, boolean head, boolean tiled) {
        int effective = head ? rows - (columns - 1) / 2 : rows;
        return rows == 0 ? 0 : triangles * (tiled ? updateTile : updatePanel).seconds(effective, columns, depth);
    }

    /** The seconds for each of {@code EliminationTree.flops()}, at the rate of large updates. */
    public double secondsPerFlop() {
        int side = type.widestPanel();
        return update(4 * side, side, side, false, false) / (8.0 * side * side * side);
    }

    @Override
    public double seconds(int width, int below) {
        double sum = 0;
        for (int remaining = width; remaining > 0; remaining -= type.widestPanel()) {
            int columns = Math.min(remaining, type.widestPanel());
            sum += panel(columns, remaining - columns + below);
        }
        return sum;
    }

    private double panel(int width, int below) {
        int targets = Math.max(Math.min(TYPICAL_TARGETS, 1 + below / 8), below / type.widestPanel());
        double bytes = (double) width * (type.padded(width) + type.padded(below)) * triangles * type.bytes();
        int meanRows = (int) (type.padded(below) * (targets + 1L) / (2 * targets));
        return diagonal(width)
                + solve(type.padded(below), width, false)
                + targets * update(meanRows, below / targets, width, true, false)
                + bytes * SWEEP_SECONDS_PER_BYTE;
    }
}
