package dev.arak.solver.update;

import dev.arak.kernels.Complex;
import dev.arak.scheduler.Runner;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.refine.OuterProduct;
import dev.arak.solver.vectors.SparseVector;
import dev.arak.solver.vectors.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Writes a change with fewer ranks if the columns of V or of U depend on each other, as those of two penalties on one
 * unknown or of a loop of stiff springs do. Such terms cancel in the capacitance matrix although the sum is sound.
 */
final class Redundancy {
    /** What elimination leaves of a dependent column, as a share of the terms of each entry. */
    private static final double ROUNDING = 4 * Math.ulp(1.0);

    private final int order;
    private final boolean complex;
    private final List<Kept> basis = new ArrayList<>();

    /**
     * A term whose v is independent of the earlier ones.
     *
     * @param u its own, and its share of those of the dependent terms
     * @param reduced v, with zeros in the earlier terms' pivot rows
     * @param multipliers how much of each earlier reduced vector that has taken
     */
    @SuppressWarnings("ArrayRecordComponent")
    private record Kept(Vector u, SparseVector v, Vector reduced, int pivot, Complex[] multipliers) {}

    private Redundancy(int order, boolean complex) {
        this.order = order;
        this.complex = complex;
    }

    static List<OuterProduct> removed(List<OuterProduct> terms, int order) {
        boolean complex = terms.stream().anyMatch(OuterProduct::isComplex);
        Heap.admit(8L * Double.BYTES * order * terms.size(), "the change");
        return new Redundancy(order, complex).adjointOf(new Redundancy(order, complex).adjointOf(terms));
    }

    /** The adjoint of the sum, with independent vectors on its left. The largest terms come first, so that none swamps a kept one. */
    private List<OuterProduct> adjointOf(List<OuterProduct> terms) {
        terms.stream()
                .sorted(Comparator.comparingDouble(
                        term -> -term.u().weight(row -> 1) * term.v().weight(row -> 1)))
                .forEach(this::take);
        return basis.stream()
                .map(kept -> new OuterProduct(kept.v, SparseVector.of(kept.u)))
                .toList();
    }

    private void take(OuterProduct term) {
        Runner.checkCancelled();
        Vector rest = term.v().dense(complex);
        double[] sizes = new double[order];
        Arrays.setAll(sizes, rest::abs);
        Complex[] multipliers = new Complex[basis.size()];
        for (int k = 0; k < multipliers.length; k++) {
            Kept kept = basis.get(k);
            multipliers[k] = rest.column.get(kept.pivot).over(kept.reduced.column.get(kept.pivot));
            rest.column.subtract(multipliers[k], kept.reduced);
            double size = multipliers[k].abs();
            Arrays.setAll(sizes, i -> sizes[i] + size * kept.reduced.abs(i));
        }
        IntStream.range(0, order)
                .filter(i -> rest.abs(i) <= ROUNDING * sizes[i])
                .forEach(rest::clear);
        int pivot = Woodbury.largest(rest);
        if (rest.abs(pivot) > 0) {
            basis.add(new Kept(term.u().dense(complex), term.v(), rest, pivot, multipliers));
            return;
        }
        // v = Σ αₖ·vₖ, and so u·vᴴ = Σ conj(αₖ)·u·vₖᴴ.
        for (int k = multipliers.length - 1; k >= 0; k--) {
            Kept kept = basis.get(k);
            term.u().subtractFrom(kept.u, multipliers[k].conjugate().times(-1));
            for (int earlier = 0; earlier < k; earlier++) {
                multipliers[earlier] = multipliers[earlier].minus(multipliers[k].times(kept.multipliers[earlier]));
            }
        }
    }
}
