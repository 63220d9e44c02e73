package dev.arak.examples.powsybl;

import com.powsybl.math.matrix.DenseMatrix;
import com.powsybl.math.matrix.LUDecomposition;
import com.powsybl.math.matrix.Matrix;
import com.powsybl.math.matrix.MatrixFactory;
import com.powsybl.math.matrix.SparseMatrixFactory;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Gives PowSyBl matrices that Arak factorizes. Open Load Flow takes it as {@code new OpenLoadFlowProvider(new ArakMatrixFactory())}. */
public final class ArakMatrixFactory implements MatrixFactory {
    private final SparseMatrixFactory storage = new SparseMatrixFactory();

    @Override
    public Matrix create(int rowCount, int columnCount, int estimatedValueCount) {
        return new ArakMatrix(storage.create(rowCount, columnCount, estimatedValueCount));
    }

    /** Solves for the angles in a ring of buses that are all tied to the ground, before and after those ties are strengthened. */
    public static void main(String[] args) {
        int buses = 100;
        Matrix grid = new ArakMatrixFactory().create(buses, buses, 3 * buses);
        int[] diagonal = new int[buses];
        for (int bus = 0; bus < buses; bus++) {
            diagonal[bus] = grid.addAndGetIndex(bus, bus, 4);
            grid.add((bus + 1) % buses, bus, -1);
            grid.add((bus + buses - 1) % buses, bus, -2);
        }
        try (LUDecomposition lu = grid.decomposeLU()) {
            double[] angles = new double[buses];
            Arrays.fill(angles, 1);
            lu.solve(angles);
            require(angles[7], 1);

            IntStream.of(diagonal).forEach(index -> grid.setAtIndex(index, 5));
            lu.update();
            DenseMatrix cases = new DenseMatrix(buses, 50);
            for (int k = 0; k < buses * 50; k++) {
                int column = k / buses;
                cases.set(k % buses, column, column);
            }
            lu.solveTransposed(cases);
            require(cases.get(7, 49), 24.5);
        }
        System.out.println("both solves are right");
    }

    private static void require(double found, double expected) {
        if (!(Math.abs(found - expected) < 1e-12)) {
            throw new AssertionError(found + " should be " + expected);
        }
    }
}
