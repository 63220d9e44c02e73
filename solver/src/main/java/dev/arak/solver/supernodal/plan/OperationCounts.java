package dev.arak.solver.supernodal.plan;

import dev.arak.kernels.Form;
import dev.arak.kernels.NumberType;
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
        NumberType type = new NumberType(false, arithmetic != Arithmetic.FLOAT && arithmetic != Arithmetic.DOUBLE);
        double each = (kernel == Kernel.GETRF ? Form.GETRF : Form.POTRF).operations(type, 1);
        return switch (Family.of(kernel)) {
            case FACTOR -> (m, n, k) -> each * n * n * n / 3;
            case TRSM -> (m, n, k) -> each * m * n * n;
            case GEMM -> (m, n, k) -> each * 2 * m * n * k;
        };
    }
}
