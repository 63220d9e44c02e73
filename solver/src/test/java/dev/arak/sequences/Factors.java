package dev.arak.sequences;

import static dev.arak.sequences.Fault.require;
import static dev.arak.sequences.Fault.requireWithin;

import dev.arak.Factorization;
import dev.arak.Transpose;
import dev.arak.TriangularFactors;
import dev.arak.matrix.DenseMatrix;

/** The factors as matrices, and the halves of A = G·Gᴴ. */
final class Factors {
    private Factors() {}

    static Question<TriangularFactors> triangular() {
        return new Question<>("", Factorization::factors, (contract, outcome) -> {
            outcome.requireAnswerUnless(!contract.isSound());
            if (!outcome.isRefused()) {
                judge(contract, outcome.answer());
            }
        });
    }

    /** The factors bring their own scaling, and are measured in it. */
    private static void judge(Contract contract, TriangularFactors factors) {
        Dense lower = Dense.of(factors.lower());
        Dense upper = Dense.of(factors.upper());
        require(isUnitLower(lower) && isUnitLower(upper.adjoint()), "no unit triangles", factors.lower());
        Reference a = contract.reference();
        if (!a.isSingular() && !contract.perturbed()) {
            Dense scaled = a.matrix()
                    .scaled(factors.rowScales(), factors.columnScales())
                    .select(factors.rowOrder(), factors.columnOrder());
            Dense product = lower.times(Dense.of(factors.diagonal())).times(upper);
            requireWithin(
                    product.minus(scaled).norm() / scaled.norm(),
                    contract.factorError() * a.condition(),
                    "wrong product");
        }
    }

    private static boolean isUnitLower(Dense a) {
        return a.isSameAs(new Dense(a.rows, a.rows, (i, j) -> j < i ? a.at(i, j) : i == j ? Wide.ONE : Wide.ZERO));
    }

    /**
     * G depends on the ordering, but Gram matrices do not. Y = G⁻¹·X has Yᴴ·Y = Xᴴ·A⁻¹·X, and Y = G⁻ᴴ·X has Yᴴ·A·Y = Xᴴ·X.
     * For a product X and Y change places, and Gᵀ is the Gᴴ of Aᵀ.
     */
    static Question<Dense> half(Reference guide, boolean multiplies, Dice dice) {
        Transpose transpose = dice.oneOf(Transpose.values());
        boolean adjoint = transpose != Transpose.NONE;
        Dense noise = Solves.noise(guide.order(), 3, dice.chance(0.4), dice);
        Dense x = multiplies == adjoint
                ? adjoint ? noise.scaled(guide.fair().columns) : noise.unscaled(guide.fair().rows)
                : noise;
        DenseMatrix given = x.rounded();
        return new Question<>(
                transpose.toString(),
                f -> Dense.of(multiplies ? f.multiplyHalf(given, transpose) : f.solveHalf(given, transpose)),
                (contract, outcome) -> {
                    if (admitsHalves(contract, multiplies, outcome)) {
                        Reference a =
                                contract.reference().under(transpose == Transpose.PLAIN ? transpose : Transpose.NONE);
                        Dense image = multiplies ? outcome.answer() : x;
                        Dense source = multiplies ? x : outcome.answer();
                        Dense weighted = adjoint
                                ? source.adjoint().times(a.matrix().times(source))
                                : image.adjoint().times(a.inverse().times(image));
                        Dense plain = adjoint
                                ? image.adjoint().times(image)
                                : source.adjoint().times(source);
                        requireWithin(
                                weighted.minus(plain).norm() / plain.norm(),
                                contract.factorError() * a.condition(),
                                "wrong Gram matrix");
                    }
                });
    }

    /** G⁻ᴴ·G⁻¹·b = A⁻¹·b, which shows that both calls mean the same G. */
    static Question<Dense> bothHalves(Reference guide, Dice dice) {
        Dense b = Solves.sides(guide, 1, dice.chance(0.3), dice);
        return new Question<>(
                "",
                f -> Dense.of(f.solveHalf(f.solveHalf(b.rounded(), Transpose.NONE), Transpose.CONJUGATE)),
                (contract, outcome) -> {
                    if (admitsHalves(contract, false, outcome)) {
                        Reference a = contract.reference();
                        requireWithin(
                                a.fairNorm(a.error(b, outcome.answer())),
                                contract.factorError()
                                        * a.condition()
                                        * a.fairNorm(a.inverse().times(b)),
                                "forward error");
                    }
                });
    }

    /** Judges whether there should be halves, and returns whether an answer is left to be judged. */
    private static boolean admitsHalves(Contract contract, boolean multiplies, Outcome<?> outcome) {
        Reference a = contract.reference();
        boolean definite = a.isHermitian() && !a.isSingular() && a.negativeEigenvalues() == 0;
        if (outcome.isRefusedBy(IllegalStateException.class)) {
            boolean owed = definite && contract.isSound();
            require(!owed || (multiplies && !contract.isExact()), "no halves of a definite matrix", outcome.refusal());
            return false;
        }
        if (!definite && contract.isSound() && (!a.isHermitian() || contract.factorError() * a.condition() < 1)) {
            outcome.requireRefusal(IllegalStateException.class, "the matrix is not definite");
        }
        // An approximate factor cannot tell that its matrix is singular.
        return (contract.isExact() || !a.isSingular()) && contract.admits(outcome) && definite && !contract.perturbed();
    }
}
