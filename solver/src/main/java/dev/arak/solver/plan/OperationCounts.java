package dev.arak.solver.plan;

import dev.arak.models.Arithmetic;
import dev.arak.models.CostModel;
import dev.arak.models.Kernel;
import dev.arak.models.KernelCost;
import dev.arak.models.internal.Family;

/** The model of a machine that takes a second for each real operation, so that its prices are operation counts. */
public final class OperationCounts implements CostModel {
    @Override
    public String name() {
        return "operations";
    }

    @Override
    public KernelCost cost(Arithmetic arithmetic, Kernel kernel) {
        double each = arithmetic == Arithmetic.FLOAT || arithmetic == Arithmetic.DOUBLE ? 1 : 4;
        return switch (Family.of(kernel)) {
            case FACTOR -> (m, n, k) -> each * n * n * n / 3 * (kernel == Kernel.GETRF ? 2 : 1);
            case TRSM -> (m, n, k) -> each * m * n * n;
            case GEMM -> (m, n, k) -> each * 2 * m * n * k;
        };
    }
}
