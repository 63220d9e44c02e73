package dev.arak.solver.supernodal;

import dev.arak.kernels.Form;
import dev.arak.kernels.NumberType;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.ordering.NestedDissection;
import dev.arak.solver.analysis.Constraint;
import dev.arak.solver.analysis.EliminationOrder;
import dev.arak.solver.engine.Approximation;
import dev.arak.solver.engine.Attempt;
import dev.arak.solver.engine.Elimination;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Numerics;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.machine.DeviceModel;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.machine.Resources;
import dev.arak.solver.scaling.DiagonalScaler;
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
        Problem problem = new Problem(
                form == Form.GETRF ? lower.expanded() : lower, form, type, new Approximation(false, lowRank, 0));
        // The embedded model shapes the workloads, so that a calibration does not depend on the one before.
        Settings settings =
                new Settings(Numerics.inOrder(order), Resources.ofCores(threads), DeviceModel.standard(), loops);
        Elimination elimination =
                EliminationOrder.of(problem, Patterns.graph(lower), null, Constraint.NONE, settings, 0);
        return new Exercise(
                new Attempt(problem, DiagonalScaler.of(lower).scaling(), settings.numerics()),
                new SupernodalEngine().analyze(problem, elimination, settings));
    }

    /** A workload as the engine has analyzed it. No pivot is ever delayed in it, so a job can be filled again and again. */
    public record Exercise(Attempt attempt, SupernodalSymbolic symbolic) {
        /** Makes a factor, and keeps none of its memory. */
        public void factorize(Consumer<Job> filling) {
            symbolic.factorize(attempt, filling);
            symbolic.release();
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
