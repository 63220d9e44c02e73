package dev.arak.sequences;

/** The kinds of {@link Question}. */
enum Query {
    SOLVE_ARRAY,
    SOLVE_IN_PLACE,
    SOLVE_BLOCK,
    SOLVE_COLUMNS,
    SOLVE_SPARSE,
    BEST_EFFORT,
    UNCHECKED_IN_PLACE,
    UNCHECKED_BLOCK,
    UNCHECKED_COLUMNS,
    UNCHECKED_SPARSE,
    SOLVE_CHANGED,
    FORWARD_ERROR_BOUND,
    CONDITION_ESTIMATE,
    IS_ILL_CONDITIONED,
    DETERMINANT,
    INERTIA,
    INVERSE_DIAGONAL,
    INVERSE_ON_PATTERN,
    INVERSE_AT,
    SOLVE_HALF,
    MULTIPLY_HALF,
    BOTH_HALVES,
    FACTORS,
    MATRIX;

    /** Draws arguments that suit the values. */
    Question<?> draw(Values values, Dice dice) {
        Reference a = values.reference;
        return switch (this) {
            case SOLVE_ARRAY -> Solves.array(a, dice);
            case SOLVE_IN_PLACE -> Solves.inPlace(a, true, dice);
            case SOLVE_BLOCK -> Solves.block(a, dice);
            case SOLVE_COLUMNS -> Solves.columns(a, values.matrix.isComplex(), true, dice);
            case UNCHECKED_COLUMNS -> Solves.columns(a, values.matrix.isComplex(), false, dice);
            case SOLVE_SPARSE -> Solves.sparseToSparse(a, dice);
            case BEST_EFFORT -> Solves.bestEffort(a, dice);
            case UNCHECKED_IN_PLACE -> Solves.inPlace(a, false, dice);
            case UNCHECKED_BLOCK -> Solves.uncheckedBlock(a, dice);
            case UNCHECKED_SPARSE -> Solves.sparse(a, dice);
            case SOLVE_CHANGED -> Changes.nearby(values, dice);
            case FORWARD_ERROR_BOUND -> Solves.errorBound(a, dice);
            case CONDITION_ESTIMATE -> Invariants.conditionEstimate();
            case IS_ILL_CONDITIONED -> Invariants.isIllConditioned();
            case DETERMINANT -> Invariants.determinant();
            case INERTIA -> Invariants.inertia();
            case INVERSE_DIAGONAL -> Inverses.diagonal();
            case INVERSE_ON_PATTERN -> Inverses.onPattern(values.matrix);
            case INVERSE_AT -> Inverses.at(a.order(), dice);
            case SOLVE_HALF -> Factors.half(a, false, dice);
            case MULTIPLY_HALF -> Factors.half(a, true, dice);
            case BOTH_HALVES -> Factors.bothHalves(a, dice);
            case FACTORS -> Factors.triangular();
            case MATRIX -> Invariants.matrix();
        };
    }

    boolean takesArrays() {
        return this == SOLVE_ARRAY || this == SOLVE_IN_PLACE || this == UNCHECKED_IN_PLACE;
    }

    /** Whether the judge holds for any values that the factorization may have taken since the arguments were drawn. */
    boolean canRace() {
        return this != SOLVE_CHANGED && this != BOTH_HALVES;
    }
}
