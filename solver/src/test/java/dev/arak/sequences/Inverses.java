package dev.arak.sequences;

import static dev.arak.sequences.Fault.require;
import static dev.arak.sequences.Fault.requireWithin;

import dev.arak.Factorization;
import dev.arak.matrix.SparseMatrix;
import java.util.Arrays;
import java.util.function.BiPredicate;
import java.util.function.Function;

/** Selected entries of the inverse. */
final class Inverses {
    private Inverses() {}

    static Question<SparseMatrix> diagonal() {
        return question("", Factorization::inverseDiagonal, Integer::equals);
    }

    static Question<SparseMatrix> onPattern(SparseMatrix a) {
        Dense stored = positions(a);
        return question(
                "",
                Factorization::inverseOnPattern,
                (i, j) -> i.equals(j) || !stored.at(i, j).plus(stored.at(j, i)).isZero());
    }

    /** Few columns are solved for, and many go through the recurrences. */
    static Question<SparseMatrix> at(int n, Dice dice) {
        int expected = dice.oneOf(2, 3 * n);
        Dense wanted = new Dense(n, n, (i, j) -> dice.below(n * n) < expected ? Wide.ONE : Wide.ZERO);
        SparseMatrix positions = wanted.sparse();
        return question(
                positions.storedEntries() + " positions",
                f -> f.inverseAt(positions),
                (i, j) -> !wanted.at(i, j).isZero());
    }

    private static Question<SparseMatrix> question(
            String arguments, Function<Factorization, SparseMatrix> call, BiPredicate<Integer, Integer> wanted) {
        return new Question<>(arguments, call, (contract, outcome) -> {
            if (contract.admits(outcome)) {
                judge(contract, outcome.answer(), wanted);
            }
        });
    }

    /** δ(B⁻¹) = −B⁻¹·δB·B⁻¹ for the fairly scaled B = R·A·C, whose inverse is C⁻¹·A⁻¹·R⁻¹. */
    private static void judge(Contract contract, SparseMatrix answer, BiPredicate<Integer, Integer> wanted) {
        Reference a = contract.reference();
        Dense found = Dense.of(answer);
        Dense stored = positions(answer);
        int n = a.order();
        require(
                stored.isSameAs(new Dense(n, n, (i, j) -> wanted.test(i, j) ? Wide.ONE : Wide.ZERO)),
                "other positions",
                answer);
        Dense error = new Dense(
                n,
                n,
                (i, j) -> wanted.test(i, j) ? found.at(i, j).minus(a.inverse().at(i, j)) : Wide.ZERO);
        requireWithin(
                a.relativeError(scaling -> largest(error, scaling) / largest(a.inverse(), scaling)),
                contract.stableError() * a.condition(),
                "wrong entries");
    }

    /** The largest entry of C⁻¹·X·R⁻¹. */
    private static double largest(Dense x, Scaling scaling) {
        double largest = 0;
        for (int i = 0; i < x.rows; i++) {
            for (int j = 0; j < x.columns; j++) {
                largest = Math.max(largest, x.at(i, j).abs() / (scaling.columns[i] * scaling.rows[j]));
            }
        }
        return largest;
    }

    /** A one for each stored entry, and for each that symmetry implies. */
    private static Dense positions(SparseMatrix a) {
        double[] ones = new double[a.storedEntries()];
        Arrays.fill(ones, 1);
        return Dense.of(a.withValues(ones));
    }
}
