package dev.arak.solver.refine;

import dev.arak.kernels.Complex;
import dev.arak.solver.vectors.Vector;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * How a factor does, unrefined, on a system whose solution is known. The solution's entries are all near 1 in the
 * system's scaling, so that no column can hide behind another.
 *
 * @param backwardError the largest residual, with each row held against its own norm
 * @param forwardError the largest error of an entry
 */
public record Probe(double backwardError, double forwardError) {
    public static Probe of(LinearSystem system) {
        double[] units = system.unknownScales;
        system.admit(6, "the test of the factor");
        Vector known = Vector.zeros(units.length, system.complex, system.loops);
        SplittableRandom random = new SplittableRandom(0);
        for (int i = 0; i < units.length; i++) {
            double share = random.nextDouble(-0.5, 0.5);
            known.re[i] = units[i] * (share + Math.copySign(0.5, share));
        }
        Residual sums = system.operator.residuals(system.loops);
        Vector b = known.zeros();
        Vector residual = known.zeros();
        system.residual(sums, residual.column, known, b);
        Vector x = system.solve(b.scale(-1));
        system.residual(sums, b.column, x, residual);
        double[] norms = new double[units.length];
        Arrays.setAll(norms, system.norms().rows::weighted);
        double backward = residual.normInf(norms, true) / Math.max(1, x.normInf(units, true));
        return new Probe(
                orInfinite(backward),
                orInfinite(x.add(new Complex(-1, 0), known).normInf(units, true)));
    }

    private static double orInfinite(double error) {
        return Double.isNaN(error) ? Double.POSITIVE_INFINITY : error;
    }
}
