package dev.arak.bench.dense;

import dev.arak.scheduler.Machine;
import dev.arak.scheduler.Policy;
import dev.arak.scheduler.Schedule;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Supplier;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.NormOps_DDRM;
import org.ejml.dense.row.RandomMatrices_DDRM;
import org.ejml.dense.row.decomposition.lu.LUDecompositionAlt_DDRM;

/** Runs tiled LU and Strassen's product under each policy, checks them against EJML, and simulates them with a GPU. */
public final class DenseExamples {
    private DenseExamples() {}

    public static void main(String[] arguments) {
        DMatrixRMaj a = dominant(1024);
        show("tiled LU", () -> TiledLu.of(a, 128), luByEjml(a));
        show("Strassen", () -> Strassen.of(a, a, 3), CommonOps_DDRM.mult(a, a, null));
    }

    /** Partial pivoting exchanges no rows of such a matrix. */
    static DMatrixRMaj dominant(int order) {
        DMatrixRMaj a = RandomMatrices_DDRM.rectangle(order, order, -1, 1, new Random(order));
        CommonOps_DDRM.addEquals(a, order, CommonOps_DDRM.identity(order));
        return a;
    }

    static DMatrixRMaj luByEjml(DMatrixRMaj a) {
        LUDecompositionAlt_DDRM lu = new LUDecompositionAlt_DDRM();
        lu.decompose(a.copy());
        return lu.getLU();
    }

    static double relativeError(DMatrixRMaj found, DMatrixRMaj expected) {
        return NormOps_DDRM.normF(CommonOps_DDRM.subtract(found, expected, null)) / NormOps_DDRM.normF(expected);
    }

    private static void show(String name, Supplier<DenseProgram.Built> example, DMatrixRMaj expected) {
        int cores = Runtime.getRuntime().availableProcessors();
        Machine withGpu = new Machine(cores, List.of(Machine.Node.device(new Machine.Bus(1e-5, 1e10))));
        for (Policy policy : List.of(Policy.EARLIEST_FINISH, Policy.STATIC, Policy.WORK_STEALING)) {
            DenseProgram.Built program = example.get();
            double seconds = program.run(cores, policy, 0).makespan();
            System.out.printf(
                    Locale.ROOT,
                    "%-9s %-16s %.3f s, error %.0e; simulated with a GPU %.3f s, and with costs off by 30%% %.3f s%n",
                    name,
                    policy,
                    seconds,
                    relativeError(program.result().get(), expected),
                    Schedule.simulate(program.graph(), withGpu, policy).makespan(),
                    Schedule.simulate(program.graph().perturbed(0.3, 1), program.graph(), withGpu, policy)
                            .makespan());
        }
    }
}
