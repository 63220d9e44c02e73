package dev.arak.testmatrices;

import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import java.util.Arrays;
import java.util.Random;

/**
 * An unstructured mesh: random points in the unit cube, each joined to its 13 nearest. With the points that choose it
 * in turn, a point has about 15 neighbours, as in a mesh of tetrahedra. The points are numbered as they were drawn, so
 * the numbering tells nothing about the geometry.
 */
final class PointCloud {
    static final double SHIFT = 0.01;
    private static final int NEAREST = 13;
    private static final double POINTS_PER_CELL = 5;
    private static final long SEED = 1;

    private final int points;
    private final int wanted;
    private final double[] coordinates;
    private final Grid cells;

    // Each cell's points as a linked list that ends in -1.
    private final int[] firstInCell;
    private final int[] nextInCell;

    /** {@code wanted} places for each point, nearest first. */
    private final int[] nearest;

    /** The squared distances that go with the list being made. */
    private final double[] distances;

    private PointCloud(int points) {
        this.points = points;
        wanted = Math.min(NEAREST, points - 1);
        cells = Grid.cube((int) Math.ceil(Math.cbrt(points / POINTS_PER_CELL)));
        coordinates = new double[3 * points];
        firstInCell = new int[cells.points()];
        nextInCell = new int[points];
        nearest = new int[wanted * points];
        distances = new double[wanted];
    }

    /** The graph's Laplacian plus a small multiple of I, which makes it definite. */
    static SparseMatrix laplacian(int points) {
        var cloud = new PointCloud(points);
        cloud.drawPoints();
        for (int cell = 0; cell < cloud.cells.points(); cell++) {
            for (int point = cloud.firstInCell[cell]; point >= 0; point = cloud.nextInCell[point]) {
                cloud.findNearest(point, cell);
            }
        }
        return cloud.assemble();
    }

    private void drawPoints() {
        var random = new Random(SEED); // its sequence is specified, so every JVM draws the same points
        Arrays.fill(firstInCell, -1);
        for (int point = 0; point < points; point++) {
            int cell = 0;
            for (int axis = 0; axis < 3; axis++) {
                coordinates[3 * point + axis] = random.nextDouble();
                int layer = (int) (coordinates[3 * point + axis] * cells.extent(axis));
                cell += layer * cells.stride(axis);
            }
            nextInCell[point] = firstInCell[cell];
            firstInCell[cell] = point;
        }
    }

    /** Widens the search until the farthest point kept is nearer than any cell left out. */
    private void findNearest(int point, int home) {
        int reach = 0;
        double searchedRadius;
        do {
            reach++;
            searchedRadius = (double) reach / cells.extent(0);
            Arrays.fill(distances, Double.POSITIVE_INFINITY);
            cells.forEachNear(home, reach, cell -> {
                for (int other = firstInCell[cell]; other >= 0; other = nextInCell[other]) {
                    offer(point, other);
                }
            });
        } while (distances[wanted - 1] > searchedRadius * searchedRadius);
    }

    private void offer(int point, int other) {
        double distance = 0;
        for (int axis = 0; axis < 3; axis++) {
            double difference = coordinates[3 * point + axis] - coordinates[3 * other + axis];
            distance += difference * difference;
        }
        int place = wanted - 1;
        if (other == point || distance >= distances[place]) {
            return;
        }
        int list = wanted * point;
        for (; place > 0 && distances[place - 1] > distance; place--) {
            distances[place] = distances[place - 1];
            nearest[list + place] = nearest[list + place - 1];
        }
        distances[place] = distance;
        nearest[list + place] = other;
    }

    private SparseMatrix assemble() {
        SparseMatrix.Builder a = SparseMatrix.builder(points, Symmetry.SYMMETRIC);
        int[] degrees = new int[points];
        for (int point = 0; point < points; point++) {
            for (int place = 0; place < wanted; place++) {
                int other = nearest[wanted * point + place];
                if (point < other || !chooses(other, point)) {
                    a.add(point, other, -1);
                    degrees[point]++;
                    degrees[other]++;
                }
            }
        }
        for (int point = 0; point < points; point++) {
            a.add(point, point, degrees[point] + SHIFT);
        }
        return a.build();
    }

    private boolean chooses(int chooser, int chosen) {
        for (int place = 0; place < wanted; place++) {
            if (nearest[wanted * chooser + place] == chosen) {
                return true;
            }
        }
        return false;
    }
}
