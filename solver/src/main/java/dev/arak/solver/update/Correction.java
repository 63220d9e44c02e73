package dev.arak.solver.update;

import dev.arak.kernels.Complex;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.vectors.Column;
import dev.arak.solver.vectors.SparseVector;
import dev.arak.solver.vectors.Vector;
import java.util.Arrays;
import java.util.List;

/**
 * Woodbury's formula, from y = A⁻¹·b to x = y − W·t with t = C⁻¹·Vᴴ·y. That solves A·x + U·t = b and Vᴴ·x = t. A large
 * change cancels digits in both equations, and each is then solved again for what it still lacks.
 *
 * @param units the scales of the unknowns
 */
@SuppressWarnings("ArrayRecordComponent")
record Correction(NumericFactor factor, Capacitance capacitance, double[] units) {
    /** An x that is this small beside y has lost too many digits. */
    private static final double CANCELLED = 1e-3;

    private static final double NOISE = 4 * Math.ulp(1.0);

    /** Overwrites y with x. */
    void apply(Column b, Column y) {
        Vector x = y.read(y.isComplex(), Loops.SEQUENTIAL).copy();
        Vector rest = b.read(y.isComplex(), Loops.SEQUENTIAL).copy();
        List<Term> terms = capacitance.terms;
        Complex[] moved = new Complex[terms.size()];
        Arrays.fill(moved, Complex.ZERO);
        for (double before = Double.POSITIVE_INFINITY; ; ) {
            double size = x.normInf(units, true);
            Complex[] t = project(x, moved);
            if (!(x.normInf(units, true) < CANCELLED * size && size < CANCELLED * before)) {
                break;
            }
            // Nearly all of b is U·t, as when a penalty prescribes a value. Moved to the second equation, it cancels
            // nothing.
            for (int k = 0; k < t.length; k++) {
                terms.get(k).product().u().subtractFrom(rest, t[k]);
                moved[k] = moved[k].plus(t[k]);
            }
            factor.solve(List.of(rest.column), () -> List.of(x.column), false);
            before = size;
        }
        y.write(x);
    }

    /**
     * Takes W·t from x so that Vᴴ·x = t + moved, and returns t. Each round gains the digits that rounding has left in the
     * last, which is how an unknown under a penalty of 10³⁰ comes to its 10⁻³⁰.
     */
    private Complex[] project(Vector x, Complex[] moved) {
        List<Term> terms = capacitance.terms;
        Complex[] t = new Complex[terms.size()];
        Arrays.fill(t, Complex.ZERO);
        Complex[] miss = new Complex[t.length];
        double[] least = new double[t.length];
        Arrays.fill(least, Double.POSITIVE_INFINITY);
        for (boolean first = true; ; first = false) {
            boolean gains = first;
            for (int k = 0; k < t.length; k++) {
                SparseVector v = terms.get(k).product().v();
                miss[k] = v.dot(x.column).minus(moved[k]).minus(t[k]);
                double size = miss[k].abs();
                if (size < CANCELLED * least[k] && size > NOISE * (v.weight(x::abs) + t[k].abs())) {
                    least[k] = size;
                    gains = true;
                }
            }
            if (!gains) {
                return t;
            }
            Complex[] step = capacitance.solve(miss);
            for (int k = 0; k < t.length; k++) {
                x.column.subtract(step[k], terms.get(k).w());
                t[k] = t[k].plus(step[k]);
            }
        }
    }
}
