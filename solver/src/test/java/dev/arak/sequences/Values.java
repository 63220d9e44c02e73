package dev.arak.sequences;

import dev.arak.Factorization;
import dev.arak.matrix.SparseLayout;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/** One matrix of a sequence, with its reference: a family, then penalties on its diagonal, then units for rows and columns. */
final class Values {
    /** Units lie within 2^±50, which spans thirty decades. */
    private static final int WIDEST_UNIT = 50;

    private static final List<Wide> POWERS_OF_I = List.of(Wide.ONE, Wide.of(0, 1), Wide.of(-1), Wide.of(0, -1));

    /**
     * Matrices of one recipe differ as the steps of a loop do, so that one's scaling and pivots may suit the next.
     *
     * @param penalty what is added to some of the diagonal, or 0
     * @param seed draws the units and the places of the penalties
     */
    record Recipe(Family family, Symmetry symmetry, boolean complex, double penalty, boolean units, long seed) {
        static Recipe draw(Pattern pattern, Predicate<Family> wanted, Dice dice) {
            Family family = dice.among(Arrays.stream(Family.values())
                    .filter(wanted.and(one -> one.suits(pattern)))
                    .toList());
            return new Recipe(
                    family,
                    family.symmetry(pattern, dice),
                    pattern.complex && dice.chance(0.85),
                    dice.chance(0.15) ? dice.oneOf(1e20, 1e30) : 0,
                    dice.chance(0.2),
                    dice.seed());
        }

        /** The same again, the same with another throw for its symmetry, or a new one. */
        Recipe next(Pattern pattern, Dice dice) {
            return switch (dice.below(5)) {
                case 0 -> this;
                case 1 -> new Recipe(family, family.symmetry(pattern, dice), complex, penalty, units, seed);
                case 2 -> draw(pattern, Family.DOMINANT::equals, dice);
                default -> draw(pattern, any -> true, dice);
            };
        }

        @Override
        public String toString() {
            return (complex ? "complex " : "real ") + symmetry + " " + family
                    + (penalty > 0 ? ", penalties of " + penalty : "") + (units ? ", wild units" : "");
        }
    }

    final String name;
    final Recipe recipe;
    final SparseMatrix matrix;
    final Reference reference;
    final boolean hasConstraints;

    private final SparseLayout layout;
    private final double[] real;
    private final double[] imaginary;

    /** A few sets of values, of which some share a recipe. */
    static List<Values> draw(Pattern pattern, Dice dice) {
        List<Values> all = new ArrayList<>();
        Recipe recipe = Recipe.draw(pattern, any -> true, dice);
        for (char name = 'A'; name <= 'D'; name++) {
            all.add(new Values(String.valueOf(name), pattern, recipe, dice));
            recipe = recipe.next(pattern, dice);
        }
        return all;
    }

    /** One more set, from one of the wanted families. */
    static Values draw(String name, Pattern pattern, Predicate<Family> wanted, Dice dice) {
        return new Values(name, pattern, Recipe.draw(pattern, wanted, dice), dice);
    }

    private Values(String name, Pattern pattern, Recipe recipe, Dice dice) {
        this.name = name;
        this.recipe = recipe;
        hasConstraints = pattern.shape == Pattern.Shape.SADDLE_POINT;
        int n = pattern.order;
        Family.Filled filled = recipe.family.fill(pattern, recipe.symmetry, recipe.complex, dice);

        Dice kept = new Dice(recipe.seed);
        Dense penalties = new Dense(n, 1, (i, j) -> Wide.of(kept.chance(0.2) ? recipe.penalty : 0));
        Dense rowUnits = units(n, recipe, kept);
        Dense columnUnits = switch (recipe.symmetry) {
            case GENERAL -> units(n, recipe, kept);
            case HERMITIAN -> new Dense(n, 1, (i, j) -> rowUnits.at(i, 0).conjugate());
            default -> rowUnits;
        };
        Dense.Entries a = (i, j) -> filled.matrix()
                .at(i, j)
                .plus(i == j ? penalties.at(i, 0) : Wide.ZERO)
                .times(rowUnits.at(i, 0))
                .times(columnUnits.at(j, 0));

        layout = pattern.layout;
        real = pattern.gather(a, Wide::real);
        imaginary = pattern.gather(a, Wide::imaginary);
        matrix = recipe.complex ? layout.matrix(real, imaginary) : layout.matrix(real);
        reference = Reference.of(
                matrix,
                new Scaling(
                        pattern.renumber(undoing(rowUnits, 1 / filled.growth())),
                        pattern.renumber(undoing(columnUnits, filled.growth()))));
    }

    /** Powers of two and of i round nothing, so a singular matrix stays singular. */
    private static Dense units(int n, Recipe recipe, Dice dice) {
        return new Dense(
                n,
                1,
                (i, j) -> (recipe.complex ? dice.among(POWERS_OF_I) : Wide.ONE)
                        .times(Math.scalb(1.0, recipe.units ? dice.between(-WIDEST_UNIT, WIDEST_UNIT) : 0)));
    }

    /** Growth is a matter of units too: with G = diag(gᵏ), the solutions of G⁻¹·A·G do not grow. */
    private static double[] undoing(Dense units, double growth) {
        double[] scales = new double[units.rows];
        Arrays.setAll(scales, k -> Math.scalb(1 / units.at(k, 0).abs(), Math.getExponent(Math.pow(growth, k))));
        return scales;
    }

    /** Gives these values to a factorization. */
    void refactorize(Factorization factorization, boolean asMatrix) {
        if (asMatrix) {
            factorization.refactorize(matrix);
        } else if (recipe.complex) {
            factorization.refactorize(layout, real, imaginary);
        } else {
            factorization.refactorize(layout, real);
        }
    }

    @Override
    public String toString() {
        return name + ": " + recipe + " (" + reference + ")";
    }
}
