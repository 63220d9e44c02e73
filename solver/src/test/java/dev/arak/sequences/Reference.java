package dev.arak.sequences;

import dev.arak.Transpose;
import dev.arak.matrix.SparseMatrix;
import dev.arak.sequences.Elimination.Inverse;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/**
 * What is true of one matrix A.
 *
 * @param natural the scaling that undoes the family's units and growth
 * @param fair the same, and then equilibrated, which scales penalties away too
 * @param complex whether A is stored with imaginary parts
 * @param inverted empty if A is singular
 * @param kappa ρ(|A⁻¹|·|A|), the least condition number that any scaling comes near (Bauer); 1 for a triangle
 * @param condition that of the fairly scaled matrix, in the worse of the 1-norm and the infinity norm
 */
record Reference(
        Dense matrix,
        Scaling natural,
        Scaling fair,
        boolean complex,
        Optional<Inverse> inverted,
        double kappa,
        double condition) {
    private static final int POWER_STEPS = 40;

    /** The reference for a matrix whose units are undone by the given scaling. */
    static Reference of(SparseMatrix matrix, Scaling natural) {
        Dense a = Dense.of(matrix);
        Scaling fair = natural.equilibrating(a);
        Dense b = fair.applyTo(a);
        Optional<Inverse> scaled = Elimination.isSingular(a) ? Optional.empty() : Elimination.invert(b);
        if (scaled.isEmpty()) {
            return new Reference(
                    a, natural, fair, matrix.isComplex(), scaled, Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);
        }
        Dense x = scaled.get().matrix();
        double logAbs = scaled.get().logAbs() - logProduct(fair.rows) - logProduct(fair.columns);
        return new Reference(
                a,
                natural,
                fair,
                matrix.isComplex(),
                Optional.of(new Inverse(
                        fair.transposed().applyTo(x), logAbs, scaled.get().phase())),
                perronRoot(x, b),
                Math.max(b.norm() * x.norm(), b.adjoint().norm() * x.adjoint().norm()));
    }

    private static double logProduct(double[] scales) {
        return Arrays.stream(scales).mapToInt(Math::getExponent).sum() * Math.log(2);
    }

    /** ρ(|X|·|B|) by the power method. Only its order of magnitude matters. */
    private static double perronRoot(Dense x, Dense b) {
        double[] left = x.byColumns(Wide::abs);
        double[] right = b.byColumns(Wide::abs);
        double[] vector = new double[b.rows];
        Arrays.fill(vector, 1);
        double root = 1;
        for (int step = 0; step < POWER_STEPS; step++) {
            double[] image = product(left, product(right, vector));
            double largest = Arrays.stream(image).max().orElseThrow();
            Arrays.setAll(vector, i -> image[i] / largest);
            root = largest;
        }
        return root;
    }

    private static double[] product(double[] byColumns, double[] vector) {
        int n = vector.length;
        double[] image = new double[n];
        for (int j = 0; j < n; j++) {
            for (int i = 0; i < n; i++) {
                image[i] += byColumns[i + j * n] * vector[j];
            }
        }
        return image;
    }

    /** The reference for a transpose of A, but for the determinant's phase, which stays that of A. */
    Reference under(Transpose transpose) {
        return new Reference(
                matrix.under(transpose),
                transpose == Transpose.NONE ? natural : natural.transposed(),
                transpose == Transpose.NONE ? fair : fair.transposed(),
                complex,
                inverted.map(x -> new Inverse(x.matrix().under(transpose), x.logAbs(), x.phase())),
                kappa,
                condition);
    }

    int order() {
        return matrix.rows;
    }

    boolean isSingular() {
        return inverted.isEmpty();
    }

    boolean isHermitian() {
        return matrix.isSameAs(matrix.adjoint());
    }

    Dense inverse() {
        return inverted.orElseThrow().matrix();
    }

    /** Of a nonsingular Hermitian matrix. √(R·C) keeps it Hermitian, and R·C is then the fair scaling of its diagonal. */
    int negativeEigenvalues() {
        double[] scales = new double[order()];
        Arrays.setAll(scales, i -> Math.sqrt(fair.rows[i] * fair.columns[i]));
        return Elimination.negativeEigenvalues(matrix.scaled(scales).adjoint().scaled(scales));
    }

    /** Skeel's condition number ‖|A⁻¹|·(|A|·|x| + |b|)‖ / ‖x‖ of the solution for one right-hand side. */
    double skeel(Dense b) {
        Dense x = inverse().times(b);
        Dense terms = matrix.abs().times(x.abs()).plus(b.abs());
        return b.norm() == 0 ? 0 : inverse().abs().times(terms).norm() / x.norm();
    }

    /** A⁻¹·b − x, by way of the residual, so that the inverse's own rounding is of second order. */
    Dense error(Dense b, Dense x) {
        return inverse().times(b.minus(matrix.times(x)));
    }

    /**
     * Measures a relative error in both scalings, and takes the kinder. A penalty can be scaled away in its row, its column
     * or both, so no factor owes the unknown that it pins an accuracy of the fair scaling's choosing.
     */
    double relativeError(ToDoubleFunction<Scaling> measure) {
        return Math.min(measure.applyAsDouble(natural), measure.applyAsDouble(fair));
    }

    /** The norm of a solution, or of its error, in the fair scaling. */
    double fairNorm(Dense x) {
        return x.unscaled(fair.columns).norm();
    }

    @Override
    public String toString() {
        return isSingular() ? "singular" : String.format(Locale.ROOT, "kappa %.1e, condition %.1e", kappa, condition);
    }
}
