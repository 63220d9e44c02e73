package dev.arak.examples;

import dev.arak.Arak;
import dev.arak.LeastSquares;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A robot's way twice round a circle, from its odometry and from seeing places again, by damped Gauss–Newton steps. A pose is x, y and a heading. */
public final class PoseGraph {
    private static final int LAP = 60;
    private static final int POSES = 2 * LAP;

    private PoseGraph() {}

    public static void main(String[] args) {
        double[] truth = new double[3 * POSES];
        List<int[]> edges = new ArrayList<>();
        for (int pose = 0; pose < POSES; pose++) {
            double angle = 2 * Math.PI * pose / LAP;
            System.arraycopy(
                    new double[] {10 * Math.sin(angle), 10 - 10 * Math.cos(angle), angle}, 0, truth, 3 * pose, 3);
            if (pose > 0) {
                edges.add(new int[] {pose - 1, pose});
            }
            if (pose >= LAP) {
                edges.add(new int[] {pose - LAP, pose});
            }
        }
        double[] measured = observe(truth, edges);
        Random random = new Random(1);
        double[] poses = Arrays.stream(truth)
                .map(value -> value + 0.2 * random.nextGaussian())
                .toArray();

        LeastSquares step = Arak.leastSquares(jacobian(poses, edges));
        for (double damping = 0.1; damping > 1e-9; damping /= 10) {
            step.close();
            step = step.next(jacobian(poses, edges), damping > 1e-4 ? damping : 0);
            double[] change = step.solve(DenseMatrix.of(measured.length, 1, misfit(measured, poses, edges)))
                    .realColumn(0);
            Arrays.setAll(poses, i -> poses[i] + change[i]);
        }
        step.close();
        double worst = Arrays.stream(misfit(measured, poses, edges))
                .map(Math::abs)
                .max()
                .orElseThrow();
        System.out.printf("the largest misfit is %.1e, and %d motions are free%n", worst, poses.length - step.rank());
        // Nothing says where the whole map lies, or how it is turned.
        if (!(worst < 1e-10) || step.rank() != poses.length - 3) {
            throw new AssertionError("the map does not fit");
        }
    }

    private static double[] misfit(double[] measured, double[] poses, List<int[]> edges) {
        double[] seen = observe(poses, edges);
        return IntStream.range(0, seen.length)
                .mapToDouble(i -> measured[i] - seen[i])
                .toArray();
    }

    /** Each edge's second pose, as the first sees it. */
    private static double[] observe(double[] poses, List<int[]> edges) {
        return edges.stream()
                .flatMapToDouble(edge -> {
                    int from = 3 * edge[0];
                    int to = 3 * edge[1];
                    double dx = poses[to] - poses[from];
                    double dy = poses[to + 1] - poses[from + 1];
                    double heading = poses[from + 2];
                    return DoubleStream.of(
                            Math.cos(heading) * dx + Math.sin(heading) * dy,
                            Math.cos(heading) * dy - Math.sin(heading) * dx,
                            poses[to + 2] - heading);
                })
                .toArray();
    }

    private static SparseMatrix jacobian(double[] poses, List<int[]> edges) {
        double[] seen = observe(poses, edges);
        SparseMatrix.Builder j = SparseMatrix.builder(seen.length, poses.length);
        for (int row = 0; row < seen.length; row += 3) {
            int from = 3 * edges.get(row / 3)[0];
            int to = 3 * edges.get(row / 3)[1];
            double cos = Math.cos(poses[from + 2]);
            double sin = Math.sin(poses[from + 2]);
            j.add(row, to, cos)
                    .add(row, to + 1, sin)
                    .add(row, from, -cos)
                    .add(row, from + 1, -sin)
                    .add(row, from + 2, seen[row + 1]);
            j.add(row + 1, to, -sin)
                    .add(row + 1, to + 1, cos)
                    .add(row + 1, from, sin)
                    .add(row + 1, from + 1, -cos)
                    .add(row + 1, from + 2, -seen[row]);
            j.add(row + 2, to + 2, 1).add(row + 2, from + 2, -1);
        }
        return j.build();
    }
}
