package dev.arak.solver.refine;

import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.vectors.Vector;
import java.util.Arrays;
import java.util.Optional;

/**
 * The scaling that about minimizes the condition number in the infinity norm (Bauer, 1963). The unknowns' scales d are the
 * Perron vector of |A⁻¹|·|A|, and the equations' are 1 / (|A|·d). Solves for random right-hand sides stand in for |A⁻¹|.
 */
public final class BauerScaling {
    private static final int POWER_STEPS = 2;

    /** An entry is rarely small by chance in all of so many solutions. */
    private static final int SAMPLES = 3;

    /** The first right-hand sides are this small, which leaves room for an inverse beyond the range of doubles. */
    private static final double HEADROOM = 0x1p-400;

    private BauerScaling() {}

    /** Nothing if a scale leaves the range of doubles. */
    public static Optional<Scaling> of(LinearSystem system) {
        int order = system.unknownScales.length;
        system.admit(8, "the condition estimate");
        Vector units = Vector.zeros(order, system.complex, system.loops);
        double[] sizes = new double[order];
        Arrays.setAll(sizes, i -> HEADROOM / system.equationScales[i]);
        for (int step = 0; step < POWER_STEPS; step++) {
            for (int sample = 0; sample < SAMPLES; sample++) {
                Vector x = system.solve(system.random(step * SAMPLES + sample).weigh(sizes, false));
                Arrays.setAll(units.re, i -> Math.max(units.re[i], x.abs(i)));
            }
            system.operator.residual(units.zeros(), units, sizes);
        }
        Arrays.setAll(sizes, i -> 1 / sizes[i]);
        return isInRange(sizes) && isInRange(units.re) ? Optional.of(new Scaling(sizes, units.re)) : Optional.empty();
    }

    private static boolean isInRange(double[] scales) {
        return Arrays.stream(scales).allMatch(scale -> scale >= Double.MIN_NORMAL && scale <= Double.MAX_VALUE);
    }
}
