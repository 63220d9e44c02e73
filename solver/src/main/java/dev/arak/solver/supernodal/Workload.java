package dev.arak.solver.supernodal;

import dev.arak.Options;
import dev.arak.Ordering;
import dev.arak.kernels.Form;
import dev.arak.kernels.NumberType;
import dev.arak.kernels.Pivoting;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.ordering.Graph;
import dev.arak.ordering.NestedDissection;
import dev.arak.solver.engine.Attempt;
import dev.arak.solver.engine.Elimination;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.machine.DeviceModel;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.scaling.DiagonalScaler;
import dev.arak.solver.symbolic.EliminationTree;
import dev.arak.solver.symbolic.Patterns;
import dev.arak.solver.vectors.Column;
import dev.arak.solver.vectors.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** A real factorization to take measurements on: a diagonally dominant grid problem, in dissection order. */
public final class Workload {
    private final SparseMatrix lower;
    private final int[] order;

    /** @param corners whether diagonal neighbours are coupled too, as in finite elements */
    public Workload(int side, int dimensions, boolean corners) {
        lower = grid(side, dimensions, corners);
        order = NestedDissection.order(Patterns.graph(lower), 1);
    }

    public static SparseMatrix grid(int side, int dimensions, boolean corners) {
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

    /** The problem at full rank, with sequential solves. */
    public Exercise analyze(NumberType type, Form form, int threads) {
        return analyze(type, form, threads, 0, Loops.SEQUENTIAL);
    }

    public Exercise analyze(NumberType type, Form form, int threads, double lowRank, Loops loops) {
        Problem problem = new Problem(form == Form.GETRF ? lower.expanded() : lower, form, type, false, lowRank);
        // The embedded model shapes the workloads, so that a calibration does not depend on the one before.
        Settings settings =
                new Settings(Options.builder().cpuOnly().threads(threads).build(), DeviceModel.standard(), loops);
        Graph graph = Patterns.graph(lower);
        Elimination elimination = new Elimination(
                Ordering.NATURAL,
                graph,
                new EliminationTree(graph, order),
                null,
                new int[] {0, order.length},
                0,
                false);
        return new Exercise(
                new Attempt(
                        problem,
                        DiagonalScaler.of(lower).scaling(),
                        new Pivoting(Settings.DEFAULT_THRESHOLD, 0),
                        false,
                        null),
                new SupernodalEngine().analyze(problem, elimination, settings));
    }

    /** A workload as the engine has analyzed it. No pivot is ever delayed in it, so a job can be filled again and again. */
    public record Exercise(Attempt attempt, SupernodalSymbolic symbolic) {
        /** Makes a factor, and keeps none of its memory. */
        public void factorize(Consumer<Job> filling) {
            symbolic.factorize(attempt, filling);
            symbolic.release(any -> true);
        }

        public NumericFactor factor() {
            return (NumericFactor) symbolic.factorize(attempt);
        }

        /** One solve with a factor of this problem. */
        public Runnable solver(NumericFactor factor) {
            Problem problem = attempt.problem();
            int order = problem.matrix().rows();
            Vector b = Vector.zeros(order, problem.type().complex(), Loops.SEQUENTIAL);
            Arrays.fill(b.re, 1);
            List<Column> x = List.of(b.zeros().column);
            return () -> factor.solve(List.of(b.column), () -> x, false);
        }
    }
}
