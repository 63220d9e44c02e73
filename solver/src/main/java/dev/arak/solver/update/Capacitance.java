package dev.arak.solver.update;

import dev.arak.kernels.Complex;
import dev.arak.kernels.PivotProduct;
import dev.arak.scheduler.Runner;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.refine.OuterProduct;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** C = I + Vᴴ·W with W = A⁻¹·U, which is singular if and only if A + U·Vᴴ is. Immutable. */
final class Capacitance {
    static final Capacitance NONE = new Capacitance(List.of(), new Complex[0][], new double[0][]);

    /** A determinant that may be off by this share of itself cannot be told from zero. */
    private static final double DOUBTFUL = 0.1;

    final List<Term> terms;
    private final SmallLu lu;

    /** Vᴴ·W, and bounds on its errors. */
    private final Complex[][] entries;

    private final double[][] doubts;

    private Capacitance(List<Term> terms, Complex[][] entries, double[][] doubts) {
        this.terms = terms;
        this.entries = entries;
        this.doubts = doubts;
        lu = new SmallLu(entries, terms.stream().mapToDouble(Term::unit).toArray());
    }

    /** Borders this with the rows and columns of more terms. */
    Capacitance plus(List<Term> more) {
        List<Term> all = Stream.concat(terms.stream(), more.stream()).toList();
        Heap.admit(96L * all.size() * all.size(), "the change");
        Complex[][] bordered = new Complex[all.size()][all.size()];
        double[][] bounds = new double[all.size()][all.size()];
        for (int i = 0; i < all.size(); i++) {
            Runner.checkCancelled();
            for (int j = 0; j < all.size(); j++) {
                boolean known = Math.max(i, j) < terms.size();
                bordered[i][j] = known
                        ? entries[i][j]
                        : all.get(i).product().v().dot(all.get(j).w().column);
                bounds[i][j] = known ? doubts[i][j] : all.get(i).doubt(all.get(j));
            }
        }
        return new Capacitance(all, bordered, bounds);
    }

    List<OuterProduct> products() {
        return terms.stream().map(Term::product).toList();
    }

    Complex[] solve(Complex[] b) {
        return lu.solve(b);
    }

    PivotProduct determinant() {
        return lu.determinant();
    }

    /** The first term whose pivot is no more than this share of what went into it. */
    Optional<Term> cancelled(double share) {
        int first = lu.firstPivotBelow(share);
        return first < 0 ? Optional.empty() : Optional.of(terms.get(first));
    }

    /** The term with which the errors of W add up to hide whether C is singular: δ(log det C) = tr(C⁻¹·δC), in any units. */
    Optional<Term> doubtful() {
        double error = 0;
        for (int i = 0; i < terms.size(); i++) {
            Complex[] unit = new Complex[terms.size()];
            Arrays.fill(unit, Complex.ZERO);
            unit[i] = Complex.ONE;
            Complex[] inverse = lu.solve(unit);
            for (int j = 0; j < inverse.length; j++) {
                error += inverse[j].abs() * doubts[i][j];
            }
            if (!(error < DOUBTFUL)) {
                return Optional.of(terms.get(i));
            }
        }
        return Optional.empty();
    }
}
