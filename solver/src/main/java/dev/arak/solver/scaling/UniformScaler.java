package dev.arak.solver.scaling;

import dev.arak.matrix.SparseMatrix;
import java.util.Arrays;

/** No scaling, but for one power of two for the whole matrix: the tests of a factor take its largest entry for about 1. */
public record UniformScaler(Scaling scaling) implements Scaler {
    private static final double DRIFT = 64;

    public static UniformScaler of(SparseMatrix a) {
        double[] scales = new double[a.rows()];
        Arrays.fill(scales, Scaling.corrected(1, largest(a)));
        return new UniformScaler(new Scaling(scales, scales));
    }

    private static double largest(SparseMatrix a) {
        double largest = 0;
        for (int entry = 0; entry < a.storedEntries(); entry++) {
            double magnitude = Scaling.magnitude(a, entry);
            if (magnitude > largest) {
                largest = magnitude;
            }
        }
        return largest;
    }

    /** The first range answers for all. */
    @Override
    public boolean suits(SparseMatrix a, int from, int to) {
        double scaled = from > 0 || to == 0 ? 1 : largest(a) * scaling.rows()[0] * scaling.rows()[0];
        return scaled < DRIFT && scaled > 1 / DRIFT;
    }

    @Override
    public Scaler adapted(SparseMatrix a) {
        return of(a);
    }
}
