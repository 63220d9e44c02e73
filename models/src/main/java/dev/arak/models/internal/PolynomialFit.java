package dev.arak.models.internal;

import dev.arak.models.learning.History;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.DecompositionSolver;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.QRDecomposition;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/**
 * A family's polynomial fitted to timings by their relative errors. No coefficient is negative, so no cost is, and none
 * falls as a size grows.
 *
 * @param heldOutError the median relative error on the samples that the fit has not seen
 */
@SuppressWarnings("ArrayRecordComponent")
public record PolynomialFit(double[] coefficients, int samples, int outliers, double heldOutError) {
    /** One sample in this many is held out. */
    private static final int HELD_OUT = 5;

    /** A sample is an outlier if it misses by more than a spike does, and by this many times the median. */
    private static final double OUTLYING = 4;

    /** The time of one call or of several together, with the sums of their monomials. */
    public record Sample(double[] monomials, double seconds) {}

    /** There must be two samples or more, with positive times. */
    public static PolynomialFit of(List<Sample> samples) {
        double[][] training = rows(samples, false);
        double[][] kept = training;
        double[] coefficients = nonNegativeFit(kept);
        for (int round = 0; round < 2; round++) {
            double[] current = coefficients;
            double limit = Math.max(
                    Math.log(History.SPIKE),
                    OUTLYING
                            * new Median()
                                    .evaluate(Arrays.stream(training)
                                            .mapToDouble(row -> miss(row, current))
                                            .toArray()));
            kept = Arrays.stream(training)
                    .filter(row -> miss(row, current) <= limit)
                    .toArray(double[][]::new);
            coefficients = nonNegativeFit(kept);
        }
        double[] fitted = coefficients;
        double[] errors = Arrays.stream(rows(samples, true))
                .mapToDouble(row -> Math.abs(ratio(row, fitted) - 1))
                .toArray();
        return new PolynomialFit(fitted, samples.size(), training.length - kept.length, new Median().evaluate(errors));
    }

    /** The monomials over the time: a row times the coefficients is the predicted time over the measured one. */
    private static double[][] rows(List<Sample> samples, boolean heldOut) {
        return IntStream.range(0, samples.size())
                .filter(index -> (index % HELD_OUT == 1) == heldOut)
                .mapToObj(samples::get)
                .map(sample -> Arrays.stream(sample.monomials())
                        .map(monomial -> monomial / sample.seconds())
                        .toArray())
                .toArray(double[][]::new);
    }

    private static double ratio(double[] row, double[] coefficients) {
        return new ArrayRealVector(row, false).dotProduct(new ArrayRealVector(coefficients, false));
    }

    private static double miss(double[] row, double[] coefficients) {
        return Math.abs(Math.log(ratio(row, coefficients)));
    }

    /** The constrained optimum is the free one on some subset of the terms, and there are at most 255 subsets. */
    private static double[] nonNegativeFit(double[][] rows) {
        RealMatrix design = MatrixUtils.createRealMatrix(rows);
        int terms = design.getColumnDimension();
        double[] scales = new double[terms];
        for (int term = 0; term < terms; term++) {
            double norm = design.getColumnVector(term).getNorm();
            scales[term] = norm > 0 ? 1 / norm : 0;
            design.setColumnVector(term, design.getColumnVector(term).mapMultiply(scales[term]));
        }
        RealMatrix gram = design.transpose().multiply(design);
        RealVector sums = design.preMultiply(new ArrayRealVector(rows.length, 1.0));
        double[] best = new double[terms];
        double mostExplained = 0;
        for (int subset = 1; subset < 1 << terms; subset++) {
            int members = subset;
            int[] chosen = IntStream.range(0, terms)
                    .filter(term -> (members >> term & 1) == 1)
                    .toArray();
            RealVector target = new ArrayRealVector(
                    Arrays.stream(chosen).mapToDouble(sums::getEntry).toArray());
            DecompositionSolver solver = new QRDecomposition(gram.getSubMatrix(chosen, chosen), 1e-10).getSolver();
            RealVector solution = solver.isNonSingular() ? solver.solve(target) : target.mapMultiply(0);
            if (solution.getMinValue() >= 0 && solution.dotProduct(target) > mostExplained) {
                mostExplained = solution.dotProduct(target);
                Arrays.fill(best, 0);
                for (int i = 0; i < chosen.length; i++) {
                    best[chosen[i]] = solution.getEntry(i) * scales[chosen[i]];
                }
            }
        }
        return best;
    }
}
