package dev.arak.sequences;

import dev.arak.Options;
import dev.arak.Precision;
import dev.arak.SingularMatrixException;

/**
 * What a factorization of some values owes. A result is right, or it is refused for a reason that the reference confirms.
 *
 * <ul>
 *   <li>A <i>sound</i> matrix must not be refused.
 *   <li>A <i>singular</i> one has no determinant, inertia, inverse or halves, and solves only consistent systems.
 *   <li>Between the two, a refusal will do, and so will an answer within the error bound.
 * </ul>
 *
 * @param approximate whether the factor is in single precision for answers in double
 * @param perturbed whether static pivoting has replaced pivots
 */
record Contract(Values values, Options options, boolean approximate, boolean perturbed) {
    static final double DOUBLE_EPSILON = Math.ulp(1.0);
    private static final double SINGLE_EPSILON = Math.ulp(1f);

    /** A condition number times ε that leaves five digits. */
    private static final double SOUND = 1e-5;

    /** The rounding errors that growth under threshold pivoting may cost: 10⁻¹¹ in double precision. */
    private static final double GROWTH = 1e-11 / DOUBLE_EPSILON;

    /** The solver has to guess at units and growth, and a factor is less stable in another scaling than in its own. */
    private static final double OTHER_SCALING = 100;

    Reference reference() {
        return values.reference;
    }

    /** That of the answers. */
    double epsilon() {
        return options.precision() == Precision.SINGLE ? SINGLE_EPSILON : DOUBLE_EPSILON;
    }

    /** The backward error of a checked solution. */
    double tolerance() {
        return options.precision() == Precision.SINGLE ? 5e-6 : 1e-14;
    }

    /** The backward error of a stable factor in the precision of the answers. */
    double stableError() {
        return roundings() * epsilon();
    }

    /** The backward error of this factor, of which nothing is known once pivots are perturbed. */
    double factorError() {
        return perturbed ? Double.POSITIVE_INFINITY : approximate ? roundings() * SINGLE_EPSILON : stableError();
    }

    private double roundings() {
        return values.recipe.units() || values.recipe.family().grows() ? OTHER_SCALING * GROWTH : GROWTH;
    }

    boolean isExact() {
        return !approximate && !perturbed;
    }

    boolean isSound() {
        return isSound(reference());
    }

    boolean isSound(Reference a) {
        return a.kappa() * epsilon() < SOUND;
    }

    /** Whether the matrix is sound by a norm too, once its units and penalties are scaled away. Growth is not. */
    boolean isWellConditioned() {
        return !values.recipe.family().grows() && reference().condition() < Math.min(1e9, SOUND / epsilon());
    }

    /** Whether the caller has accepted an ill-conditioned matrix, and this may be one. */
    boolean isLenient() {
        return options.allowIllConditioned() && !isSound();
    }

    /**
     * Judges a call that only a nonsingular matrix can answer.
     *
     * @return whether an answer is left to be judged
     */
    boolean admits(Outcome<?> outcome) {
        if (reference().isSingular() && !isLenient()) {
            outcome.requireRefusal(SingularMatrixException.class, "the matrix is singular");
        }
        outcome.requireAnswerUnless(!isSound());
        return !outcome.isRefused() && !reference().isSingular();
    }
}
