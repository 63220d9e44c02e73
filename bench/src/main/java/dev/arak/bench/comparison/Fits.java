package dev.arak.bench.comparison;

import dev.arak.matrix.SparseMatrix;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Model problems for least squares. */
final class Fits {
    private Fits() {}

    /** The differences between neighbours in a square grid, which leave a constant open. */
    static SparseMatrix gradient(int side) {
        SparseMatrix.Builder builder = SparseMatrix.builder(2 * side * (side - 1), side * side);
        for (int point = 0, row = 0; point < side * side; point++) {
            if (point % side > 0) {
                builder.add(row, point, 1).add(row++, point - 1, -1);
            }
            if (point >= side) {
                builder.add(row, point, 1).add(row++, point - side, -1);
            }
        }
        return builder.build();
    }

    /**
     * The Jacobian of a drive in the plane, lap after lap, in which every other pose sees the one of the lap before.
     *
     * @param prior the weight that holds the first pose; with 0 the whole may shift and turn
     */
    static SparseMatrix poseGraph(int poses, double prior) {
        int lap = 200;
        Random random = new Random(1);
        double[][] places = new double[poses][2];
        for (int k = 0; k < 2 * poses; k++) {
            places[k / 2][k % 2] =
                    30 * Math.cos(Math.PI * (k - k % 2) / lap - k % 2 * Math.PI / 2) + random.nextDouble(-0.5, 0.5);
        }
        List<int[]> edges = new ArrayList<>();
        IntStream.range(1, poses).forEach(pose -> edges.add(new int[] {pose - 1, pose}));
        IntStream.range(lap, poses)
                .filter(pose -> pose % 2 == 0)
                .forEach(pose -> edges.add(new int[] {pose - lap, pose}));
        SparseMatrix.Builder builder = SparseMatrix.builder(3 * edges.size() + (prior > 0 ? 3 : 0), 3 * poses);
        int row = 0;
        for (int[] edge : edges) {
            double heading = 2 * Math.PI * edge[0] / lap;
            for (int k = 0; k < 2; k++, row++) {
                double lever = 0;
                for (int axis = 0; axis < 2; axis++) {
                    double angle = heading + (k - axis) * Math.PI / 2;
                    builder.add(row, 3 * edge[0] + axis, -Math.cos(angle))
                            .add(row, 3 * edge[1] + axis, Math.cos(angle));
                    lever -= Math.sin(angle) * (places[edge[1]][axis] - places[edge[0]][axis]);
                }
                builder.add(row, 3 * edge[0] + 2, lever);
            }
            builder.add(row, 3 * edge[0] + 2, -1).add(row++, 3 * edge[1] + 2, 1);
        }
        for (int k = 0; prior > 0 && k < 3; k++) {
            builder.add(row + k, k, prior);
        }
        return builder.build();
    }

    /** A regression on an intercept, two measurements and three factors with a column for each level. A tenth of the levels never occur. */
    static SparseMatrix design(int rows) {
        int[] levels = {3000, 300, 30};
        Random random = new Random(1);
        SparseMatrix.Builder builder =
                SparseMatrix.builder(rows, 3 + IntStream.of(levels).sum());
        for (int row = 0; row < rows; row++) {
            builder.add(row, 0, 1).add(row, 1, random.nextGaussian()).add(row, 2, random.nextDouble(20, 80));
            for (int factor = 0, first = 3; factor < levels.length; first += levels[factor++]) {
                builder.add(row, first + random.nextInt(levels[factor] * 9 / 10), 1);
            }
        }
        return builder.build();
    }
}
