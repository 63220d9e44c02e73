package dev.arak.sequences;

import static dev.arak.sequences.Fault.require;
import static dev.arak.sequences.Fault.requireWithin;

import dev.arak.Columns;
import dev.arak.Factorization;
import dev.arak.Solution;
import dev.arak.SolverException;
import dev.arak.Transpose;
import dev.arak.matrix.DenseMatrix;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The solves and their error bounds. */
final class Solves {
    /** From this product of ε and Skeel's condition number on, a solution may be refused. */
    private static final double SENSITIVE = 1e-4;

    /** A residual that is this share of the right-hand side solves nothing. */
    private static final double INCONSISTENT = 1e-2;

    /** What an estimate of a norm may fall short by. */
    private static final double ESTIMATE = 10;

    private Solves() {}

    /** {@code solve(double[])}, which only real matrices have. */
    static Question<Dense> array(Reference a, Dice dice) {
        if (a.complex()) {
            return block(a, dice);
        }
        Dense b = sides(a, 1, false, dice);
        return new Question<>(
                "",
                f -> Dense.column(f.solve(b.byColumns(Wide::real)), new double[b.rows]),
                (contract, x) -> judgeChecked(contract, contract.reference(), b, x));
    }

    static Question<Dense> block(Reference a, Dice dice) {
        Transpose transpose = dice.oneOf(Transpose.values());
        Dense b = sides(a.under(transpose), dice.oneOf(1, 1, 2, 5), dice.chance(0.3), dice);
        return new Question<>(
                transpose + ", " + b.columns + " columns",
                f -> solution(f.solve(b.rounded(), transpose)),
                (contract, x) -> judgeChecked(contract, contract.reference().under(transpose), b, x));
    }

    static Question<Dense> uncheckedBlock(Reference a, Dice dice) {
        Transpose transpose = dice.oneOf(Transpose.values());
        Dense b = sides(a.under(transpose), dice.oneOf(1, 2, 5), dice.chance(0.3), dice);
        return new Question<>(
                transpose + ", " + b.columns + " columns",
                f -> Dense.of(f.solveUnchecked(b.rounded(), transpose)),
                (contract, x) -> judgeUnchecked(contract, transpose, b, all(b.rows), x));
    }

    static Question<Dense> inPlace(Reference a, boolean checked, Dice dice) {
        Transpose transpose = dice.oneOf(Transpose.values());
        boolean complex = a.complex() || dice.chance(0.3);
        Dense b = sides(a.under(transpose), 1, complex, dice);
        return new Question<>(
                transpose + (complex ? ", complex" : ""),
                f -> overwrite(f, b, complex, transpose, checked),
                (contract, x) -> {
                    if (checked) {
                        judgeChecked(contract, contract.reference().under(transpose), b, x);
                    } else {
                        judgeUnchecked(contract, transpose, b, all(b.rows), x);
                    }
                });
    }

    private static Dense overwrite(Factorization f, Dense b, boolean complex, Transpose transpose, boolean checked) {
        double[] re = b.byColumns(Wide::real);
        double[] im = b.byColumns(Wide::imaginary);
        try {
            if (complex && checked) {
                f.solve(re, im, re, im, transpose);
            } else if (complex) {
                f.solveUnchecked(re, im, re, im, transpose);
            } else if (checked) {
                f.solve(re, re, transpose);
            } else {
                f.solveUnchecked(re, re, transpose);
            }
        } catch (SolverException refusal) {
            require(Dense.column(re, im).isSameAs(b), "a solve that fails writes to x", refusal);
            throw refusal;
        }
        return Dense.column(re, im);
    }

    /** Columns in place, with gaps between them, in an array or a buffer. */
    static Question<Dense> columns(Reference a, boolean complex, boolean checked, Dice dice) {
        Transpose transpose = dice.oneOf(Transpose.values());
        Dense b = sides(a.under(transpose), dice.oneOf(1, 3, 9), complex, dice);
        int gap = b.rows + dice.below(3);
        boolean buffered = dice.chance(0.5);
        return new Question<>(
                transpose + ", " + b.columns + " columns" + (buffered ? " in a buffer" : ""),
                f -> Dense.of(Columns.of(b.rounded(), complex, gap).solve(f, transpose, checked, buffered)),
                (contract, x) -> {
                    if (checked) {
                        judgeChecked(contract, contract.reference().under(transpose), b, x);
                    } else {
                        judgeUnchecked(contract, transpose, b, all(b.rows), x);
                    }
                });
    }

    static Question<Dense> sparseToSparse(Reference a, Dice dice) {
        Transpose transpose = dice.oneOf(Transpose.values());
        Dense full = sides(a.under(transpose), dice.between(1, 4), dice.chance(0.3), dice);
        Dense b = new Dense(full.rows, full.columns, (i, j) -> dice.below(full.rows) < 1 ? full.at(i, j) : Wide.ZERO);
        return new Question<>(
                transpose.toString(),
                f -> Dense.of(f.solve(b.sparse(), transpose)),
                (contract, x) -> judgeChecked(contract, contract.reference().under(transpose), b, x));
    }

    /** It may miss the tolerance, but must tell by how much. */
    static Question<Solution> bestEffort(Reference a, Dice dice) {
        Transpose transpose = dice.oneOf(Transpose.values());
        Dense b = sides(a.under(transpose), dice.oneOf(1, 4), dice.chance(0.3), dice);
        int steps = dice.oneOf(0, 1, 15);
        return new Question<>(
                transpose + ", " + steps + " steps",
                f -> f.solveBestEffort(b.rounded(), transpose, steps),
                (contract, outcome) -> {
                    outcome.requireAnswerUnless(!contract.isSound());
                    if (!outcome.isRefused()) {
                        judgeReport(contract.reference().under(transpose).matrix(), b, outcome.answer(), steps);
                    }
                });
    }

    private static void judgeReport(Dense a, Dense b, Solution solution, int mostSteps) {
        require(solution.refinementSteps() <= mostSteps, "takes too many steps", solution.refinementSteps());
        Dense x = Dense.of(solution.x());
        Dense residual = b.minus(a.times(x));
        double error = IntStream.range(0, b.columns)
                .filter(j -> residual.column(j).norm() > 0)
                .mapToDouble(j -> residual.column(j).norm()
                        / (a.norm() * x.column(j).norm() + b.column(j).norm()))
                .max()
                .orElse(0);
        requireWithin(
                Math.abs(error - solution.backwardError()),
                1e-6 * error + 2 * Contract.DOUBLE_EPSILON,
                "misreports its backward error");
    }

    static Question<Dense> sparse(Reference a, Dice dice) {
        Dense full = sides(a, dice.between(1, 3), dice.chance(0.3), dice);
        Dense b = new Dense(full.rows, full.columns, (i, j) -> dice.below(full.rows) < 2 ? full.at(i, j) : Wide.ZERO);
        int[] unknowns = Arrays.copyOf(dice.permutation(b.rows), dice.between(1, Math.min(b.rows, 6)));
        return new Question<>(
                "unknowns " + Arrays.toString(unknowns),
                f -> Dense.of(f.solveUnchecked(b.sparse(), unknowns)),
                (contract, x) -> judgeUnchecked(contract, Transpose.NONE, b, unknowns, x));
    }

    /** The bound for a solution whose entries are spoiled by a known share. */
    static Question<Double> errorBound(Reference a, Dice dice) {
        Transpose transpose = dice.oneOf(Transpose.values());
        Reference system = a.under(transpose);
        Dense b = sides(system, 1, false, dice);
        Dense exact = a.isSingular()
                ? noise(b.rows, 1, false, dice)
                : system.inverse().times(b);
        double share = dice.oneOf(0.0, 1e-10, 1e-4);
        DenseMatrix x = new Dense(b.rows, 1, (i, j) -> exact.at(i, 0).times(1 + share * dice.uniform(-1, 1))).rounded();
        return new Question<>(
                transpose + ", x off by " + share,
                f -> f.forwardErrorBound(b.rounded(), x, transpose),
                (contract, bound) ->
                        judgeBound(contract, contract.reference().under(transpose), b, Dense.of(x), bound));
    }

    private static void judgeBound(Contract contract, Reference a, Dense b, Dense x, Outcome<Double> outcome) {
        outcome.requireAnswerUnless(!contract.isSound());
        if (outcome.isRefused() || x.norm() == 0) {
            return;
        }
        double bound = outcome.answer();
        if (a.isSingular()) {
            require(Double.isInfinite(bound) || contract.isLenient(), "finite for a singular matrix", bound);
            return;
        }
        require(Double.isFinite(bound) || !contract.isWellConditioned(), "infinite for a good matrix", bound);
        // The largest unit magnifies the reference's own rounding.
        Dense error = a.error(b, x);
        double doubt = 1e-30
                * a.condition()
                * a.fairNorm(error)
                * Arrays.stream(a.fair().columns).max().orElseThrow();
        requireWithin((error.norm() - doubt) / x.norm(), ESTIMATE * bound, "below the true error");
    }

    /** Right-hand sides, each of a kind of its own, which are exact in doubles. */
    static Dense sides(Reference a, int columns, boolean complex, Dice dice) {
        Dense[] sides = new Dense[columns];
        Arrays.setAll(sides, j -> side(a, complex || a.complex(), dice));
        return Dense.of(new Dense(a.order(), columns, (i, j) -> sides[j].at(i, 0)).rounded());
    }

    /** One that is consistent, one in the equations' units, one that ignores them, all ones, or a single load. */
    private static Dense side(Reference a, boolean complex, Dice dice) {
        Dense noise = noise(a.order(), 1, complex, dice);
        int loaded = dice.below(a.order());
        return switch (dice.below(5)) {
            case 0 -> a.matrix().times(noise.scaled(a.fair().columns));
            case 1 -> noise.unscaled(a.fair().rows);
            case 2 -> noise;
            case 3 -> new Dense(a.order(), 1, (i, j) -> Wide.ONE);
            default -> new Dense(a.order(), 1, (i, j) -> i == loaded ? noise.at(i, 0) : Wide.ZERO);
        };
    }

    static Dense noise(int rows, int columns, boolean complex, Dice dice) {
        return new Dense(rows, columns, (i, j) -> dice.gaussian(complex));
    }

    static Dense solution(Solution solution) {
        requireWithin(solution.backwardError(), solution.tolerance(), "reports a miss of its own tolerance");
        return Dense.of(solution.x());
    }

    /** Judges a checked solve with the matrix of the given reference. */
    static void judgeChecked(Contract contract, Reference a, Dense b, Outcome<Dense> outcome) {
        if (outcome.isRefused()) {
            outcome.requireAnswerUnless(!contract.isSound(a)
                    || IntStream.range(0, b.columns)
                            .anyMatch(j -> a.skeel(b.column(j)) * contract.epsilon() > SENSITIVE));
            return;
        }
        for (int j = 0; j < b.columns; j++) {
            judgeSolution(contract, a, b.column(j), outcome.answer().column(j));
        }
    }

    private static void judgeSolution(Contract contract, Reference a, Dense b, Dense x) {
        Dense residual = b.minus(a.matrix().times(x));
        // The solver's own residual rounds each product.
        double tolerance = contract.tolerance() + 2 * Contract.DOUBLE_EPSILON;
        requireWithin(
                residual.norm(), tolerance * (a.matrix().norm() * x.norm() + b.norm()), "normwise backward error");
        if (contract.options().allowIllConditioned() && !contract.isSound(a)) {
            return;
        }
        // As in LAPACK, a complex product's size may be taken as that of its real terms, which is up to √2 times its
        // modulus.
        tolerance *= x.rounded().isComplex() ? Math.sqrt(2) : 1;
        requireWithin(componentwiseError(a.matrix(), b, x, residual), tolerance, "componentwise backward error");
        if (a.isSingular()) {
            // No x leaves a small residual in an inconsistent system, however small its backward error is.
            double[] rows = a.fair().rows;
            requireWithin(
                    residual.scaled(rows).norm(), INCONSISTENT * b.scaled(rows).norm(), "solves a singular system");
        } else if (b.norm() > 0) {
            // Either bound follows from the componentwise error, unless rows were excused that matter.
            Dense error = a.error(b, x);
            double size = Math.max(a.fairNorm(x), a.fairNorm(x.plus(error)));
            double amplification =
                    Math.min(error.norm() / x.norm() / a.skeel(b), a.fairNorm(error) / size / (2 * a.condition()));
            requireWithin(amplification, 2 * tolerance, "forward error");
        }
    }

    /** Oettli and Prager's. A row whose terms are all noise is held against its norm (Arioli, Demmel and Duff). */
    private static double componentwiseError(Dense a, Dense b, Dense x, Dense residual) {
        Dense terms = a.abs().times(x.abs()).plus(b.abs());
        double noise = 1000 * a.rows * Contract.DOUBLE_EPSILON;
        double size = x.norm();
        double worst = 0;
        for (int i = 0; i < a.rows; i++) {
            double own = terms.rowNorm(i);
            double reach = a.rowNorm(i) * size + b.rowNorm(i);
            double miss = residual.rowNorm(i);
            worst = Math.max(worst, miss == 0 ? 0 : miss / (own > noise * reach ? own : reach));
        }
        return worst;
    }

    /** Judges some rows of an unchecked solution. Nothing is promised for growth, or for penalties among wild units or constraints, where no scaling suits every right-hand side. */
    private static void judgeUnchecked(
            Contract contract, Transpose transpose, Dense b, int[] unknowns, Outcome<Dense> outcome) {
        Values.Recipe recipe = contract.values().recipe;
        outcome.requireAnswerUnless(!contract.isSound());
        if (outcome.isRefused()
                || contract.reference().isSingular()
                || contract.perturbed()
                || recipe.family().grows()
                || (recipe.penalty() > 0 && (recipe.units() || contract.values().hasConstraints))) {
            return;
        }
        Reference a = contract.reference().under(transpose);
        for (int j = 0; j < b.columns; j++) {
            Dense exact = a.inverse().times(b.column(j));
            Dense error = outcome.answer().column(j).minus(exact.selectRows(unknowns));
            if (error.norm() != 0) {
                double relative = a.relativeError(scaling ->
                        error.unscaled(scaling.select(unknowns).columns).norm()
                                / exact.unscaled(scaling.columns).norm());
                requireWithin(relative, contract.factorError() * a.condition(), "forward error");
            }
        }
    }

    private static int[] all(int n) {
        return IntStream.range(0, n).toArray();
    }
}
