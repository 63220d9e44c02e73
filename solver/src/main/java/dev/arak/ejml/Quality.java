package dev.arak.ejml;

import dev.arak.Factorization;
import dev.arak.InaccurateSolutionException;
import dev.arak.Transpose;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Estimates 1 / (‖A⁻¹‖ · max |aᵢⱼ|) by inverse iteration. EJML's own measure, a product of all pivots, underflows from a
 * few hundred unknowns on; and Arak's condition estimate forgives badly scaled rows, which EJML's contract does not.
 */
final class Quality {
    private static final List<Transpose> STEPS =
            List.of(Transpose.NONE, Transpose.PLAIN, Transpose.NONE, Transpose.PLAIN);

    private Quality() {}

    static double of(SparseMatrix a, Factorization factorization) {
        if (a.rows() == 0) {
            return 1;
        }
        double scale = largest(IntStream.range(0, a.storedEntries()).mapToDouble(a::real));
        double[] x = new Random(1).doubles(a.rows(), -1, 1).toArray();
        double growth = 0;
        try {
            for (Transpose step : STEPS) {
                // A right-hand side of A's own size keeps x in range, however large or small that is.
                double norm = largest(Arrays.stream(x));
                double[] b = Arrays.stream(x).map(value -> value / norm * scale).toArray();
                x = factorization
                        .solveUnchecked(DenseMatrix.of(b.length, 1, b), step)
                        .realColumn(0);
                growth = Math.max(growth, largest(Arrays.stream(x)));
            }
        } catch (InaccurateSolutionException overflow) {
            growth = Double.MAX_VALUE;
        }
        return 1 / growth;
    }

    private static double largest(DoubleStream values) {
        return values.map(Math::abs).max().orElseThrow();
    }
}
