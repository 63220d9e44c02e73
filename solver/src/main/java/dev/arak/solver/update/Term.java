package dev.arak.solver.update;

import dev.arak.Transpose;
import dev.arak.kernels.Form;
import dev.arak.kernels.factor.Sweep;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.access.DenseStorage;
import dev.arak.solver.driver.CheckedFactor;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.refine.Operator;
import dev.arak.solver.refine.OuterProduct;
import dev.arak.solver.vectors.Column;
import dev.arak.solver.vectors.Results;
import dev.arak.solver.vectors.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One rank u·vᴴ of a change, with what the factor of A says of it.
 *
 * @param w A⁻¹·u
 * @param slack a bound on |u − A·w|, even if each entry of A and u is off by a rounding error
 * @param influence |A⁻ᴴ·v|, by which an error in each equation shows in vᴴ·w
 * @param unit the norm of v in the factor's scaling
 */
@SuppressWarnings("ArrayRecordComponent")
record Term(OuterProduct product, Vector w, double[] slack, double[] influence, double unit) {
    private static final double EPSILON = Math.ulp(1.0);

    /** An error of so many roundings is not worth another solve. */
    private static final double GOOD = 100;

    static List<Term> of(CheckedFactor factor, List<OuterProduct> products) {
        SparseMatrix a = factor.problem.matrix();
        boolean complex = a.isComplex() || products.stream().anyMatch(OuterProduct::isComplex);
        Heap.admit((complex ? 4L : 3L) * Double.BYTES * a.rows() * products.size(), "the change");
        List<Term> terms = new ArrayList<>();
        for (int from = 0; from < products.size(); from += Sweep.WIDEST) {
            List<OuterProduct> some = products.subList(from, Math.min(products.size(), from + Sweep.WIDEST));
            // Cholesky is stable as it is, and of the influence only the size matters.
            List<Column> w = solve(factor, some, complex, Transpose.NONE, factor.problem.form() == Form.POTRF);
            List<Column> y = solve(factor, some, complex, Transpose.CONJUGATE, true);
            for (int k = 0; k < some.size(); k++) {
                terms.add(of(
                        factor,
                        some.get(k),
                        w.get(k).read(complex, Loops.SEQUENTIAL).copy(),
                        y.get(k)));
            }
        }
        return terms;
    }

    /** A⁻¹·U or A⁻ᴴ·V. */
    private static List<Column> solve(
            CheckedFactor factor, List<OuterProduct> products, boolean complex, Transpose transpose, boolean trusted) {
        DenseStorage sides = Results.room(factor.problem.matrix().rows(), products.size(), complex);
        List<Column> columns = Column.of(sides, 0, products.size(), 1);
        for (int k = 0; k < products.size(); k++) {
            OuterProduct product = products.get(k);
            columns.get(k).write((transpose == Transpose.NONE ? product.u() : product.v()).dense(complex));
        }
        DenseMatrix x = trusted && factor.isExact()
                ? factor.solver.solveUnchecked(sides.seal(), transpose)
                : factor.solver.solve(sides.seal(), transpose).x();
        return Column.of(DenseStorage.of(x), 0, products.size(), 1);
    }

    /** Refines w for as long as its residual, and not rounding, bounds the error of vᴴ·w. A large change magnifies even rows that a checked solve excuses. */
    private static Term of(CheckedFactor factor, OuterProduct product, Vector w, Column y) {
        Vector u = product.u().dense(w.isComplex());
        Operator a = new Operator(factor.problem.matrix(), false);
        double[] influence = new double[w.re.length];
        Arrays.setAll(influence, i -> y.get(i).abs());
        double[] slack = new double[influence.length];
        for (double before = Double.POSITIVE_INFINITY; ; ) {
            Vector residual = a.residual(u, w, slack);
            double rounding = 0;
            double error = 0;
            for (int i = 0; i < slack.length; i++) {
                double noise = EPSILON * (slack[i] + u.abs(i));
                slack[i] = residual.abs(i) + noise;
                rounding += influence[i] * noise;
                error += influence[i] * slack[i];
                if (residual.abs(i) <= noise) {
                    residual.clear(i);
                }
            }
            if (!(error > GOOD * rounding && error < before / 2)) {
                double[] units = factor.numeric.scaling().columns();
                return new Term(product, w, slack, influence, product.v().weight(row -> units[row]));
            }
            before = error;
            List<Column> inPlace = List.of(residual.column);
            factor.numeric.solve(inPlace, () -> inPlace, false);
            w.add(residual);
        }
    }

    /** A bound, to first order, on the error of this vᴴ times the other's w. */
    double doubt(Term other) {
        double sum = EPSILON * product.v().weight(other.w::abs);
        for (int i = 0; i < influence.length; i++) {
            sum += influence[i] * other.slack[i];
        }
        return sum;
    }
}
