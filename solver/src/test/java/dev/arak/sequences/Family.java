package dev.arak.sequences;

import dev.arak.matrix.Symmetry;
import dev.arak.sequences.Pattern.Shape;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;

/** A way to fill a pattern with numbers, before {@link Values} puts penalties and units on them. */
enum Family {
    /** Strictly diagonally dominant, and so positive definite where it is Hermitian. */
    DOMINANT,
    /** The same with a lower diagonal. That stays positive, so only a breakdown shows the matrix to be indefinite. */
    SHIFTED,
    /** Needs pivoting throughout. */
    GAUSSIAN,
    /** Integer stiffnesses over as many as twelve decades. With no support each row sums to zero, exactly. */
    FREE_SPRINGS,
    /** The same with a few supports. */
    HELD_SPRINGS,
    /** A Markov chain's generator with integer rates, whose rows sum to zero too. */
    MARKOV,
    /** x[k] = g·x[k − 1] + b[k], which grows by as many as thirty decades and cancels nothing. */
    GEOMETRIC,
    /** x[k] = x[k − 1] + x[k − 2] + b[k] */
    FIBONACCI;

    private static final double GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

    /** A filled pattern, and the factor by which its solutions grow from one unknown to the next. */
    record Filled(Dense matrix, double growth) {}

    boolean grows() {
        return this == GEOMETRIC || this == FIBONACCI;
    }

    boolean sumsToZero() {
        return this == FREE_SPRINGS || this == MARKOV;
    }

    boolean suits(Pattern pattern) {
        if (grows()) {
            return pattern.storage == Symmetry.GENERAL
                    && (pattern.shape == Shape.TRIANGLE || pattern.shape == Shape.BAND);
        }
        return this != MARKOV || pattern.storage == Symmetry.GENERAL;
    }

    /** General storage also takes values that happen to be symmetric. */
    Symmetry symmetry(Pattern pattern, Dice dice) {
        if (pattern.storage != Symmetry.GENERAL) {
            return pattern.storage;
        }
        return switch (this) {
            case FREE_SPRINGS, HELD_SPRINGS -> pattern.someSymmetry(dice);
            case DOMINANT, SHIFTED, GAUSSIAN ->
                dice.chance(this == GAUSSIAN ? 0.15 : 0.4) ? pattern.someSymmetry(dice) : Symmetry.GENERAL;
            case MARKOV, GEOMETRIC, FIBONACCI -> Symmetry.GENERAL;
        };
    }

    Filled fill(Pattern pattern, Symmetry symmetry, boolean complex, Dice dice) {
        int n = pattern.order;
        if (grows()) {
            double g = this == FIBONACCI ? GOLDEN_RATIO : Math.pow(10, dice.uniform(4, 30) / Math.max(n, 12));
            double[] band = this == FIBONACCI ? new double[] {1, -1, -1} : new double[] {1, -g};
            return new Filled(
                    new Dense(n, n, (i, j) -> j <= i && i - j < band.length ? Wide.of(band[i - j]) : Wide.ZERO), g);
        }
        IntUnaryOperator decade = stiffnessDecades(n, dice);
        Dense edges = edges(pattern, symmetry, row -> switch (this) {
            case FREE_SPRINGS, HELD_SPRINGS -> Wide.of(-dice.between(1, 9) * Math.pow(10, decade.applyAsInt(row)));
            case MARKOV -> Wide.of(-dice.between(1, 9));
            default -> dice.gaussian(complex);
        });
        double shift = dice.uniform(0.1, 0.9);
        Dense diagonal = new Dense(n, 1, (i, j) -> switch (this) {
            case DOMINANT -> Wide.of(edges.rowNorm(i) + dice.uniform(0.5, 2));
            case SHIFTED -> Wide.of((1 - shift) * (edges.rowNorm(i) + 0.1));
            case GAUSSIAN -> dice.gaussian(complex && symmetry != Symmetry.HERMITIAN);
            case HELD_SPRINGS -> Wide.of(edges.rowNorm(i) + (i == 0 || dice.chance(0.2) ? dice.between(1, 9) : 0));
            default -> Wide.of(edges.rowNorm(i));
        });
        return new Filled(new Dense(n, n, (i, j) -> i == j ? diagonal.at(i, 0) : edges.at(i, j)), 1);
    }

    /**
     * By row: even, scattered, or graded either way. If elimination ends among the soft springs of a graded body, the
     * rounding of the stiff ones leaves a last pivot that looks sound.
     */
    private static IntUnaryOperator stiffnessDecades(int n, Dice dice) {
        return dice.<IntUnaryOperator>oneOf(
                row -> 0, row -> dice.below(10), row -> 12 * row / n, row -> 12 * (n - row) / n);
    }

    /** The entries off the diagonal. Under a symmetry, one that has no place for its mirror image is zero. */
    private static Dense edges(Pattern pattern, Symmetry symmetry, IntFunction<Wide> weights) {
        int n = pattern.order;
        Wide[][] a = new Wide[n][n];
        Arrays.stream(a).forEach(row -> Arrays.fill(row, Wide.ZERO));
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                if (symmetry == Symmetry.GENERAL && i != j && pattern.has(i, j)) {
                    a[i][j] = weights.apply(i);
                } else if (symmetry != Symmetry.GENERAL && j < i && pattern.has(i, j) && pattern.has(j, i)) {
                    a[i][j] = weights.apply(i);
                    a[j][i] = symmetry == Symmetry.HERMITIAN ? a[i][j].conjugate() : a[i][j];
                }
            }
        }
        return new Dense(n, n, (i, j) -> a[i][j]);
    }
}
