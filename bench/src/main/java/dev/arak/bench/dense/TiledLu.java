package dev.arak.bench.dense;

import dev.arak.bench.dense.DenseProgram.Tile;
import dev.arak.models.DeviceCost;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/** Dense LU without pivoting, in four kinds of task. Each costs a multiple of n³, over a speed for each device. */
final class TiledLu {
    private static final double CPU_FLOPS = 4e9;

    private static final DeviceCost DIAGONAL = DeviceCost.common((m, n, k) -> 2.0 / 3 * n * n * n, CPU_FLOPS, 1e9);
    private static final DeviceCost ROW_SOLVE = DeviceCost.common((m, n, k) -> 1.0 * n * n * n, CPU_FLOPS, 5e10);
    private static final DeviceCost COLUMN_SOLVE = DeviceCost.common((m, n, k) -> 1.0 * n * n * n, CPU_FLOPS / 2, 5e10);
    private static final DeviceCost UPDATE = DeviceCost.common((m, n, k) -> 2.0 * n * n * n, CPU_FLOPS, 5e11);

    private TiledLu() {}

    /** The result holds L below its diagonal and U on and above it. The tile size divides the order. */
    static DenseProgram.Built of(DMatrixRMaj a, int size) {
        DenseProgram program = new DenseProgram();
        int count = a.numRows / size;
        Tile[][] tiles = new Tile[count][count];
        for (int i = 0; i < count; i++) {
            for (int j = 0; j < count; j++) {
                tiles[i][j] =
                        program.input(CommonOps_DDRM.extract(a, i * size, (i + 1) * size, j * size, (j + 1) * size));
            }
        }
        for (int k = 0; k < count; k++) {
            Tile pivot = program.task(DIAGONAL, tiles[k][k].values(), tile -> eliminate(tile, tile), tiles[k][k]);
            for (int i = k + 1; i < count; i++) {
                tiles[k][i] = program.task(
                        ROW_SOLVE, tiles[k][i].values(), tile -> solveRows(pivot.values(), tile), pivot, tiles[k][i]);
                tiles[i][k] = program.task(
                        COLUMN_SOLVE,
                        tiles[i][k].values(),
                        tile -> eliminate(pivot.values(), tile),
                        pivot,
                        tiles[i][k]);
            }
            for (int i = k + 1; i < count; i++) {
                for (int j = k + 1; j < count; j++) {
                    Tile left = tiles[i][k];
                    Tile top = tiles[k][j];
                    tiles[i][j] = program.task(
                            UPDATE,
                            tiles[i][j].values(),
                            tile -> CommonOps_DDRM.multAdd(-1, left.values(), top.values(), tile),
                            left,
                            top,
                            tiles[i][j]);
                }
            }
        }
        return program.build(() -> {
            DMatrixRMaj factors = a.createLike();
            for (int tile = 0; tile < count * count; tile++) {
                CommonOps_DDRM.insert(
                        tiles[tile / count][tile % count].values(), factors, tile / count * size, tile % count * size);
            }
            return factors;
        });
    }

    /** tile = tile·U⁻¹ with U from the pivot tile; if the two are the same, that is its factorization. */
    private static void eliminate(DMatrixRMaj pivot, DMatrixRMaj tile) {
        for (int i = 0; i < tile.numRows; i++) {
            for (int p = 0; p < (tile.equals(pivot) ? i : tile.numCols); p++) {
                tile.set(i, p, tile.get(i, p) / pivot.get(p, p));
                subtractRow(tile, i, tile.get(i, p), pivot, p, p + 1);
            }
        }
    }

    /** tile = L⁻¹·tile */
    private static void solveRows(DMatrixRMaj pivot, DMatrixRMaj tile) {
        for (int i = 0; i < tile.numRows; i++) {
            for (int p = 0; p < i; p++) {
                subtractRow(tile, i, pivot.get(i, p), tile, p, 0);
            }
        }
    }

    private static void subtractRow(
            DMatrixRMaj target, int row, double factor, DMatrixRMaj source, int sourceRow, int from) {
        for (int j = from; j < target.numCols; j++) {
            target.data[row * target.numCols + j] -= factor * source.data[sourceRow * source.numCols + j];
        }
    }
}
