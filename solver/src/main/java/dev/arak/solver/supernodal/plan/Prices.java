package dev.arak.solver.supernodal.plan;

import dev.arak.kernels.Form;
import dev.arak.kernels.NumberType;
import dev.arak.models.Arithmetic;
import dev.arak.models.CostModel;
import dev.arak.models.Kernel;
import dev.arak.models.KernelCost;
import dev.arak.models.internal.Notation;
import dev.arak.solver.symbolic.SupernodeCost;

/** A cost model's seconds for the steps of one form of factorization in one type of number. */
@SuppressWarnings("EnumOrdinal") // A map would be the slowest part of pricing.
public final class Prices implements SupernodeCost {
    /** Every stored byte is cleared once, and read twice by each pass of a solve, which no kernel of the model accounts for. */
    private static final double SWEEP_SECONDS_PER_BYTE = 8e-10;

    /** A small supernode's rows lie in about this many later ones. */
    private static final int TYPICAL_TARGETS = 3;

    final Form form;
    final Arithmetic arithmetic;

    private final NumberType type;
    private final Kernel diagonal;
    private final KernelCost[] costs = new KernelCost[Kernel.values().length];

    public Prices(CostModel model, NumberType type, Form form) {
        this.type = type;
        this.form = form;
        arithmetic = Notation.arithmetic(type.single(), type.complex());
        diagonal = Kernel.valueOf(form.name());
        for (Kernel kernel : Kernel.values()) {
            costs[kernel.ordinal()] = model.cost(arithmetic, kernel);
        }
    }

    /** The mean height of a product whose first rows lie in a diagonal block, where only a triangle is computed. */
    static int trapezoid(int rows, int columns) {
        return rows - (columns - 1) / 2;
    }

    KernelCost cost(Kernel kernel) {
        return costs[kernel.ordinal()];
    }

    /** One of {@link KernelCalls}' calls. */
    double seconds(Kernel kernel, int m, int n, int k) {
        return cost(kernel).seconds(m, n, k) * (kernel == diagonal ? 1 : form.triangles());
    }

    /** The seconds for each of {@code EliminationTree.flops()}, at the rate of large updates. */
    public double secondsPerFlop() {
        int side = type.widestPanel();
        return seconds(Kernel.GEMM_CBLK_2D2D, 4 * side, side, side) / (8.0 * side * side * side);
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
        double bytes = (double) width * (type.padded(width) + type.padded(below)) * form.triangles() * type.bytes();
        int meanRows = (int) (type.padded(below) * (targets + 1L) / (2L * targets));
        int columns = below / targets;
        return seconds(diagonal, 0, width, 0)
                + seconds(Kernel.TRSM_CBLK_2D, type.padded(below), width, 0)
                + (below == 0
                        ? 0
                        : targets * seconds(Kernel.GEMM_CBLK_2D2D, trapezoid(meanRows, columns), columns, width))
                + bytes * SWEEP_SECONDS_PER_BYTE;
    }
}
