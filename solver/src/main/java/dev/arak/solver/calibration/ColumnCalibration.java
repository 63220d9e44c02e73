package dev.arak.solver.calibration;

import dev.arak.Engine;
import dev.arak.Method;
import dev.arak.Options;
import dev.arak.Ordering;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.solver.analysis.AnalyzedMatrix;
import dev.arak.solver.column.ColumnCosts;
import dev.arak.solver.driver.Baseline;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.machine.DeviceModel;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.machine.Stopwatch;
import dev.arak.solver.supernodal.Workload;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.QRDecomposition;
import org.apache.commons.math3.linear.RealMatrix;

/** Fits the column engine's prices to refactorizations of networks, from a tree to a mesh. */
final class ColumnCalibration {
    private static final int NODES = 4000;
    private static final int ROUNDS = 4;

    /** A price is not believed to be below this share of the embedded one, which is all that noise could make it. */
    private static final double LEAST_SHARE = 0.1;

    private ColumnCalibration() {}

    static ColumnCosts measure(double seconds) {
        List<SparseMatrix> matrices = List.of(
                network(0), network(0.2), network(0.5), Workload.grid(40, 2, false), Workload.grid(50, 2, true));
        List<Baseline> analyses = matrices.stream()
                .flatMap(a -> Stream.of(analyze(a, Method.CHOLESKY), analyze(a.expanded(), Method.LU)))
                .toList();
        double[] least = new double[analyses.size()];
        Arrays.fill(least, Double.POSITIVE_INFINITY);
        for (int visit = 0; visit < ROUNDS * least.length; visit++) {
            Baseline analyzed = analyses.get(visit % least.length);
            long end = System.nanoTime() + (long) (1e9 * seconds / (ROUNDS * least.length));
            do {
                least[visit % least.length] = Math.min(
                        least[visit % least.length],
                        Stopwatch.secondsOf(() ->
                                analyzed.factorize(analyzed.analysis.matrix).close()));
            } while (System.nanoTime() < end);
        }
        return fit(analyses, least);
    }

    /** Least squares in the relative error. */
    private static ColumnCosts fit(List<Baseline> analyses, double[] seconds) {
        List<ColumnCosts> units = List.of(new ColumnCosts(1, 0, 0), new ColumnCosts(0, 1, 0), new ColumnCosts(0, 0, 1));
        RealMatrix terms = MatrixUtils.createRealMatrix(seconds.length, units.size());
        for (int row = 0; row < seconds.length; row++) {
            AnalyzedMatrix analysis = analyses.get(row).analysis;
            Outline outline = analysis.symbolic.outline();
            Problem problem = analysis.problem;
            for (int k = 0; k < units.size(); k++) {
                terms.setEntry(
                        row, k, units.get(k).seconds(problem, outline.nonzeros(), outline.flops()) / seconds[row]);
            }
        }
        double[] prices = new QRDecomposition(terms)
                .getSolver()
                .solve(new ArrayRealVector(seconds.length, 1))
                .toArray();
        ColumnCosts usual = ColumnCosts.of(DeviceModel.standard());
        return new ColumnCosts(
                Math.max(prices[0], LEAST_SHARE * usual.column()),
                Math.max(prices[1], LEAST_SHARE * usual.entry()),
                Math.max(prices[2], LEAST_SHARE * usual.product()));
    }

    private static Baseline analyze(SparseMatrix a, Method method) {
        Options options = Options.builder()
                .method(method)
                .ordering(Ordering.MINIMUM_DEGREE)
                .engine(Engine.COLUMN)
                .threads(1)
                .build();
        return new Baseline(AnalyzedMatrix.of(a, new Settings(options, DeviceModel.standard(), Loops.SEQUENTIAL)));
    }

    /** Each node is tied to one of the last few before it, and so large a share of them to two more. */
    private static SparseMatrix network(double meshed) {
        Random random = new Random(1);
        SparseMatrix.Builder builder =
                SparseMatrix.builder(NODES, Symmetry.SYMMETRIC).add(0, 0, 1);
        for (int node = 1; node < NODES; node++) {
            for (int ties = random.nextDouble() < meshed ? 3 : 1; ties > 0; ties--) {
                int other = node - 1 - random.nextInt(Math.min(node, 20));
                builder.add(node, other, -1).add(node, node, 1.01).add(other, other, 1);
            }
        }
        return builder.build();
    }
}
