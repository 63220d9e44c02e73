package dev.arak.sequences;

import static dev.arak.sequences.Fault.require;
import static dev.arak.sequences.Fault.requireWithin;

import dev.arak.ChangedFactorization;
import dev.arak.Determinant;
import dev.arak.Factorization;
import dev.arak.matrix.SparseMatrix;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Solves with a matrix near the factorized one: by iteration, and by Woodbury's formula. */
final class Changes {
    /** A factor that leaves this share of the error in each step must bring an iteration home. */
    private static final double CONTRACTION = 1e-2;

    /** A changed factorization, the reference for its matrix, and the vectors of all its changes. */
    record Changed(ChangedFactorization factorization, Reference reference, Vectors vectors) {}

    private Changes() {}

    /** {@code solveChanged}, with each entry off by some share. */
    static Question<Dense> nearby(Values values, Dice dice) {
        double share = dice.oneOf(0.0, 1e-9, 1e-4, 0.3);
        double[] factors = new double[values.matrix.storedEntries()];
        Arrays.setAll(factors, entry -> 1 + share * dice.uniform(-1, 1));
        double[] re = values.matrix.realValues();
        double[] im = values.matrix.imaginaryValues();
        Arrays.setAll(re, entry -> re[entry] * factors[entry]);
        Arrays.setAll(im, entry -> im[entry] * factors[entry]);
        SparseMatrix changed =
                values.matrix.isComplex() ? values.matrix.withValues(re, im) : values.matrix.withValues(re);
        Reference a = Reference.of(changed, values.reference.natural());
        Dense b = Solves.sides(a, dice.between(1, 2), false, dice);
        return new Question<>(
                "entries off by " + share,
                f -> Solves.solution(f.solveChanged(changed, b.rounded())),
                (contract, x) -> {
                    boolean small = (share + contract.factorError())
                                    * contract.reference().condition()
                            < CONTRACTION;
                    judgeSolve(contract, a, b, x, !small || swells(contract.reference(), a, b));
                });
    }

    /** A solution that is 10⁵ times the old one is refused, and unequal units can make it so after a small change. */
    private static boolean swells(Reference before, Reference after, Dense b) {
        return IntStream.range(0, b.columns)
                .mapToObj(b::column)
                .anyMatch(side -> after.inverse().times(side).norm()
                        > 1e4 * before.inverse().times(side).norm());
    }

    /** Makes a change of the factorized matrix, unless that is rightly refused. */
    static Optional<Changed> first(Contract contract, Factorization base, Dice dice) {
        Dense none = new Dense(contract.reference().order(), 0, (i, k) -> Wide.ZERO);
        return change(contract, contract.reference(), new Vectors(none, none), base::plus, dice);
    }

    static Optional<Changed> stack(Contract contract, Changed earlier, Dice dice) {
        return change(contract, earlier.reference, earlier.vectors, earlier.factorization::plus, dice);
    }

    /** U and V. */
    record Vectors(Dense u, Dense v) {
        Vectors followedBy(Dense moreU, Dense moreV) {
            return new Vectors(beside(u, moreU), beside(v, moreV));
        }

        private static Dense beside(Dense left, Dense right) {
            return new Dense(
                    left.rows,
                    left.columns + right.columns,
                    (i, k) -> k < left.columns ? left.at(i, k) : right.at(i, k - left.columns));
        }

        /**
         * How many times the determinant of C = I + Vᴴ·A⁻¹·U magnifies a relative error in each entry of A. Large changes
         * that A ties together can make this large though A and the sum are both sound.
         */
        double sensitivity(Reference a) {
            if (a.isSingular()) {
                return Double.POSITIVE_INFINITY;
            }
            Dense w = a.inverse().times(u);
            Dense errors =
                    v.adjoint().times(a.inverse()).abs().times(a.matrix().abs().times(w.abs()));
            Dense identity = new Dense(u.columns, u.columns, (i, j) -> i == j ? Wide.ONE : Wide.ZERO);
            return Elimination.invert(identity.plus(v.adjoint().times(w)))
                    .map(inverse -> inverse.matrix().abs().times(errors))
                    .map(shares -> IntStream.range(0, u.columns)
                            .mapToDouble(k -> shares.at(k, k).abs())
                            .sum())
                    .orElse(Double.POSITIVE_INFINITY);
        }
    }

    /** Each rank alters one column's entries by at most half, or now and then cancels the whole column. */
    private static Vectors ofColumns(Reference before, Wide phase, Dice dice) {
        int n = before.order();
        int[] columns = Arrays.copyOf(dice.permutation(n), Math.min(n, dice.between(1, 3)));
        boolean cancels = dice.chance(0.1);
        return new Vectors(
                new Dense(
                        n,
                        columns.length,
                        (i, k) -> before.matrix()
                                .at(i, columns[k])
                                .times(phase)
                                .times(cancels ? -1 : dice.oneOf(0.0, dice.uniform(-0.5, 0.5)))),
                new Dense(n, columns.length, (i, k) -> i == columns[k] ? phase : Wide.ZERO));
    }

    /** Penalties on the diagonal, in the matrix's own units. Two may fall on one unknown. */
    private static Vectors penalties(Reference before, Wide phase, Dice dice) {
        int n = before.order();
        int[] held = new int[dice.between(1, 3)];
        Arrays.setAll(held, k -> dice.below(n));
        Dense v = new Dense(n, held.length, (i, k) -> i == held[k] ? phase : Wide.ZERO);
        Dense u = new Dense(n, held.length, (i, k) -> v.at(i, k).times(dice.oneOf(1e6, 1e12, 1e20, 1e30)));
        return new Vectors(u.unscaled(before.natural().rows), v.unscaled(before.natural().columns));
    }

    private static Vectors dense(Reference before, boolean complex, Dice dice) {
        int n = before.order();
        int rank = dice.between(1, 2);
        double size = dice.oneOf(1e-3, 0.3) / n;
        Dense u = new Dense(n, rank, (i, k) -> dice.gaussian(complex).times(size));
        return new Vectors(
                u.unscaled(before.fair().rows),
                Solves.noise(n, rank, complex, dice).unscaled(before.fair().columns));
    }

    private static Optional<Changed> change(
            Contract contract,
            Reference before,
            Vectors earlier,
            BiFunction<SparseMatrix, SparseMatrix, ChangedFactorization> plus,
            Dice dice) {
        boolean complex = before.complex() || dice.chance(0.2);
        Wide phase = complex ? Wide.of(0, 1) : Wide.ONE;
        Vectors vectors = switch (dice.below(4)) {
            case 0 -> penalties(before, phase, dice);
            case 1 -> dense(before, complex, dice);
            default -> ofColumns(before, phase, dice);
        };
        Dense u = Dense.of(vectors.u.rounded());
        Dense v = Dense.of(vectors.v.rounded());
        Vectors all = earlier.followedBy(u, v);
        Dense term = u.times(v.adjoint());
        Dense sum = before.matrix().plus(term);
        Reference after = Reference.of(sum.sparse(), before.natural());

        Outcome<ChangedFactorization> outcome = Outcome.of(() -> plus.apply(u.sparse(), v.sparse()));
        outcome.requireAnswerUnless(!contract.isSound() || !contract.isSound(after) || mayCancel(contract, after, all));
        if (outcome.isRefused()) {
            return Optional.empty();
        }
        Dense miss = Dense.of(outcome.answer().matrix()).minus(sum);
        Dense sizes = contract.reference()
                .matrix()
                .abs()
                .plus(all.u.abs().times(all.v.abs().adjoint()));
        requireWithin(
                before.fair().applyTo(miss).norm(),
                4 * Contract.DOUBLE_EPSILON * before.fair().applyTo(sizes).norm(),
                "wrong matrix");
        Changed changed = new Changed(outcome.answer(), after, all);
        judgeDeterminant(contract, changed);
        return Optional.of(changed);
    }

    /** δ(log det A) = tr(A⁻¹·δA), for the matrix before the changes, for that after them, and for C. */
    private static void judgeDeterminant(Contract contract, Changed changed) {
        Outcome<Optional<Determinant>> outcome = Outcome.of(changed.factorization::determinant);
        outcome.requireAnswerUnless(!contract.isSound());
        if (outcome.isRefused() || contract.isLenient()) {
            return;
        }
        require(outcome.answer().isPresent() || !contract.isExact(), "no determinant", "the factor is exact");
        Reference after = changed.reference;
        if (outcome.answer().isEmpty()
                || (after.isSingular() && contract.options().allowIllConditioned())) {
            return;
        }
        Determinant found = outcome.answer().orElseThrow();
        require(!after.isSingular(), "a determinant of a singular sum", found);
        Elimination.Inverse exact = after.inverted().orElseThrow();
        double bound = contract.stableError()
                        * (contract.reference().condition()
                                + after.condition()
                                + changed.vectors.sensitivity(contract.reference()))
                + 10 * Math.ulp(exact.logAbs());
        if (bound < 1) {
            Wide phase = Wide.of(found.phaseReal(), found.phaseImaginary());
            requireWithin(Math.abs(found.logAbs() - exact.logAbs()), bound, "wrong modulus of the sum");
            requireWithin(phase.minus(exact.phase()).abs(), bound, "wrong phase of the sum");
        }
    }

    /**
     * The capacitance matrix is I + Vᴴ·A⁻¹·U, and its inverse I − Vᴴ·(A + U·Vᴴ)⁻¹·U. So the product of the two condition
     * numbers bounds what cancels, unless the change alters the units. Ten digits may, or all but four of those that a solution has.
     */
    private static boolean mayCancel(Contract contract, Reference after, Vectors all) {
        Reference a = contract.reference();
        return Math.max(a.condition() * after.condition(), all.sensitivity(a)) * 1e4 * contract.tolerance() > 0.1;
    }

    static void solve(Contract contract, Changed changed, Dice dice) {
        Reference a = changed.reference;
        Dense b = Solves.sides(a, dice.between(1, 2), dice.chance(0.2), dice);
        Outcome<Dense> x = Outcome.of(() -> Solves.solution(changed.factorization.solve(b.rounded())));
        boolean rough = contract.factorError() * contract.reference().condition() > CONTRACTION;
        judgeSolve(contract, a, b, x, rough || mayCancel(contract, a, changed.vectors));
    }

    private static void judgeSolve(Contract contract, Reference a, Dense b, Outcome<Dense> x, boolean mayRefuse) {
        if (x.isRefused() && mayRefuse) {
            x.requireAnswerUnless(true);
        } else {
            Solves.judgeChecked(contract, a, b, x);
        }
    }
}
