package dev.arak.bench.dense;

import dev.arak.bench.dense.DenseProgram.Tile;
import dev.arak.models.DeviceCost;
import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/** Strassen's product, in three kinds of task, each with a cost function for each architecture. */
final class Strassen {
    private static final DeviceCost MULTIPLY =
            DeviceCost.perArchitecture((m, n, k) -> 5e-10 * n * n * n, (m, n, k) -> 1e-5 + 4e-12 * n * n * n);
    private static final DeviceCost COMBINE =
            DeviceCost.perArchitecture((m, n, k) -> 2e-9 * n * n, (m, n, k) -> 1e-5 + 1e-10 * n * n);
    private static final DeviceCost ACCUMULATE =
            DeviceCost.perArchitecture((m, n, k) -> 1.5e-9 * n * n, (m, n, k) -> 1e-5 + 1e-10 * n * n);

    private final DenseProgram program = new DenseProgram();

    private Strassen() {}

    /** The order is a multiple of 2^levels. */
    static DenseProgram.Built of(DMatrixRMaj a, DMatrixRMaj b, int levels) {
        Strassen strassen = new Strassen();
        int size = a.numRows >> levels;
        Tile[] product = strassen.multiply(strassen.split(a, levels), strassen.split(b, levels));
        return strassen.program.build(() -> {
            DMatrixRMaj c = a.createLike();
            for (int index = 0; index < product.length; index++) {
                CommonOps_DDRM.insert(
                        product[index].values(), c, size * everyOtherBit(index >> 1), size * everyOtherBit(index));
            }
            return c;
        });
    }

    /** Tiles are in Z order, so that each quadrant is a quarter of the array. */
    private Tile[] split(DMatrixRMaj matrix, int levels) {
        int size = matrix.numRows >> levels;
        Tile[] tiles = new Tile[1 << (2 * levels)];
        Arrays.setAll(tiles, index -> {
            int row = size * everyOtherBit(index >> 1);
            int column = size * everyOtherBit(index);
            return program.input(CommonOps_DDRM.extract(matrix, row, row + size, column, column + size));
        });
        return tiles;
    }

    private static int everyOtherBit(int index) {
        return index == 0 ? 0 : (index & 1) + 2 * everyOtherBit(index >> 2);
    }

    private Tile[] multiply(Tile[] left, Tile[] right) {
        if (left.length == 1) {
            return new Tile[] {
                program.task(
                        MULTIPLY,
                        left[0].values().createLike(),
                        c -> CommonOps_DDRM.mult(left[0].values(), right[0].values(), c),
                        left[0],
                        right[0])
            };
        }
        Tile[][] a = quadrants(left);
        Tile[][] b = quadrants(right);
        Tile[] m1 = multiply(sum(a[0], 1, a[3]), sum(b[0], 1, b[3]));
        Tile[] m2 = multiply(sum(a[2], 1, a[3]), b[0]);
        Tile[] m3 = multiply(a[0], sum(b[1], -1, b[3]));
        Tile[] m4 = multiply(a[3], sum(b[2], -1, b[0]));
        Tile[] m5 = multiply(sum(a[0], 1, a[1]), b[3]);
        Tile[] m6 = multiply(sum(a[2], -1, a[0]), sum(b[0], 1, b[1]));
        Tile[] m7 = multiply(sum(a[1], -1, a[3]), sum(b[2], 1, b[3]));
        Tile[][] c = {
            accumulate(accumulate(sum(m1, 1, m4), -1, m5), 1, m7),
            sum(m3, 1, m5),
            sum(m2, 1, m4),
            accumulate(accumulate(sum(m1, -1, m2), 1, m3), 1, m6)
        };
        return Arrays.stream(c).flatMap(Arrays::stream).toArray(Tile[]::new);
    }

    private static Tile[][] quadrants(Tile[] tiles) {
        Tile[][] quadrants = new Tile[4][];
        Arrays.setAll(
                quadrants,
                index -> Arrays.copyOfRange(tiles, index * tiles.length / 4, (index + 1) * tiles.length / 4));
        return quadrants;
    }

    private Tile[] sum(Tile[] x, int sign, Tile[] y) {
        Tile[] sum = new Tile[x.length];
        Arrays.setAll(
                sum,
                i -> program.task(
                        COMBINE,
                        x[i].values().createLike(),
                        c -> CommonOps_DDRM.add(x[i].values(), sign, y[i].values(), c),
                        x[i],
                        y[i]));
        return sum;
    }

    private Tile[] accumulate(Tile[] x, int sign, Tile[] y) {
        Tile[] sum = new Tile[x.length];
        Arrays.setAll(
                sum,
                i -> program.task(
                        ACCUMULATE, x[i].values(), c -> CommonOps_DDRM.addEquals(c, sign, y[i].values()), x[i], y[i]));
        return sum;
    }
}
