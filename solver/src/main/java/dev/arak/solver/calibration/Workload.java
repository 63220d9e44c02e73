package dev.arak.solver.calibration;

import dev.arak.kernels.Compression;
import dev.arak.kernels.Factor;
import dev.arak.kernels.Form;
import dev.arak.kernels.NumberType;
import dev.arak.kernels.Pivoting;
import dev.arak.kernels.ScaledEntries;
import dev.arak.kernels.VectorSupport;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.models.Device;
import dev.arak.models.internal.Models;
import dev.arak.ordering.Graph;
import dev.arak.ordering.NestedDissection;
import dev.arak.scheduler.Policy;
import dev.arak.solver.machine.DeviceModel;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.numeric.Column;
import dev.arak.solver.numeric.Side;
import dev.arak.solver.numeric.Substitution;
import dev.arak.solver.numeric.Vector;
import dev.arak.solver.plan.FactorPlan;
import dev.arak.solver.plan.Platform;
import dev.arak.solver.plan.Prices;
import dev.arak.solver.plan.SweepPlan;
import dev.arak.solver.symbolic.EliminationTree;
import dev.arak.solver.symbolic.Patterns;
import dev.arak.solver.symbolic.Permutations;
import dev.arak.solver.symbolic.Structure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A real factorization to take measurements on: a diagonally dominant grid problem, in dissection order. */
final class Workload {
    final SparseMatrix lower;
    private final Graph graph;
    private final EliminationTree tree;

    /** @param corners whether diagonal neighbours are coupled too, as in finite elements */
    Workload(int side, int dimensions, boolean corners) {
        lower = grid(side, dimensions, corners);
        graph = Patterns.graph(lower);
        tree = new EliminationTree(graph, NestedDissection.order(graph, 1));
    }

    static SparseMatrix grid(int side, int dimensions, boolean corners) {
        int layers = dimensions == 3 ? side : 1;
        SparseMatrix.Builder builder = SparseMatrix.builder(side * side * layers, Symmetry.SYMMETRIC);
        for (int point = 0; point < side * side * layers; point++) {
            builder.add(point, point, corners ? 26 : 2 * dimensions);
            // The steps to the 13 neighbours that come later, as three digits from -1 to 1.
            for (int step = 14; step < 27; step++) {
                int dx = step % 3 - 1;
                int dy = step / 3 % 3 - 1;
                int dz = step / 9 - 1;
                int x = point % side + dx;
                int y = point / side % side + dy;
                int z = point / side / side + dz;
                boolean inside = x >= 0 && x < side && y >= 0 && y < side && z < layers;
                if (inside && (corners || dx * dx + dy * dy + dz * dz == 1)) {
                    builder.add((z * side + y) * side + x, point, -1);
                }
            }
        }
        return builder.build();
    }

    /** The embedded model shapes the workloads, so that a calibration does not depend on the one before. */
    static DeviceModel standardModel() {
        try {
            return DeviceModel.of(Device.CPU, Models.standard(Device.CPU));
        } catch (IOException missingResource) {
            throw new UncheckedIOException(missingResource);
        }
    }

    Structure structure(NumberType type) {
        return structure(type, Compression.NONE);
    }

    Structure structure(NumberType type, Compression compression) {
        return Structure.of(
                graph, tree, new Prices(standardModel().prior(), type, Form.POTRF), type.widestPanel(), compression);
    }

    static FactorPlan plan(Structure structure, NumberType type, Form form, int threads) {
        return FactorPlan.of(structure, type, form, Platform.ofCores(threads, standardModel(), Policy.EARLIEST_FINISH));
    }

    /** A factor that has begun. No pivot is ever delayed in it, so it can be filled again and again. */
    Factor factor(Structure structure, NumberType type, Form form) {
        SparseMatrix a = form == Form.GETRF ? lower.expanded() : lower;
        double[] ones = new double[a.rows()];
        Arrays.fill(ones, 1);
        Factor factor =
                Factor.of(structure.layout(), type, form, 0, VectorSupport.available(), structure.compression());
        int[] position = Permutations.inverse(structure.order());
        factor.begin(new ScaledEntries(a, Patterns.entryMap(a, position, position), ones, ones), new Pivoting(0.01, 0));
        return factor;
    }

    /** One solve with a factor, which must have been filled by then. */
    Runnable solver(Factor factor, Structure structure, NumberType type, Loops loops) {
        Substitution substitution = new Substitution(factor, type, new SweepPlan(structure.layout()));
        Vector b = Vector.zeros(lower.rows(), type.complex(), loops);
        Arrays.fill(b.re, 1);
        Side side = Side.of(structure.order(), b.re);
        Column x = Column.of(Vector.zeros(lower.rows(), type.complex(), loops));
        return () -> substitution.solve(List.of(Column.of(b)), () -> List.of(x), side, side, false, loops);
    }

    static double leastSeconds(int runs, Runnable work) {
        return IntStream.range(0, runs)
                .mapToDouble(run -> secondsOf(work))
                .min()
                .orElseThrow();
    }

    static double secondsOf(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }
}
