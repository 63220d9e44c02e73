package dev.arak.sequences;

import static dev.arak.sequences.Fault.require;
import static dev.arak.sequences.Fault.requireWithin;

import dev.arak.Determinant;
import dev.arak.Factorization;
import dev.arak.Inertia;
import dev.arak.matrix.SparseMatrix;
import dev.arak.sequences.Elimination.Inverse;
import java.util.Optional;

/** What a factorization tells of its matrix as a whole. */
final class Invariants {
    /** What an estimate of the condition may fall short of κ by, which is itself known only roughly. */
    private static final double ESTIMATE = 100;

    private Invariants() {}

    static Question<SparseMatrix> matrix() {
        return new Question<>("", Factorization::matrix, (contract, outcome) -> {
            outcome.requireAnswerUnless(false);
            require(
                    Dense.of(outcome.answer()).isSameAs(contract.reference().matrix()),
                    "other values",
                    outcome.answer());
        });
    }

    static Question<Optional<Determinant>> determinant() {
        return new Question<>("", Factorization::determinant, (contract, outcome) -> {
            if (!isEmpty(outcome, !contract.isExact() || contract.isLenient()) && contract.admits(outcome)) {
                Determinant found = outcome.answer().orElseThrow();
                Inverse exact = contract.reference().inverted().orElseThrow();
                // δ(log det A) = tr(A⁻¹·δA), and the logarithm itself is rounded.
                double bound =
                        contract.stableError() * contract.reference().condition() + 10 * Math.ulp(exact.logAbs());
                if (bound < 1) {
                    Wide phase = Wide.of(found.phaseReal(), found.phaseImaginary());
                    requireWithin(Math.abs(found.logAbs() - exact.logAbs()), bound, "wrong modulus");
                    requireWithin(phase.minus(exact.phase()).abs(), bound, "wrong phase");
                }
            }
        });
    }

    static Question<Optional<Inertia>> inertia() {
        return new Question<>("", Factorization::inertia, (contract, outcome) -> {
            Reference a = contract.reference();
            boolean mayLack = !contract.isExact() || contract.isLenient() || !a.isHermitian();
            if (!isEmpty(outcome, mayLack) && contract.admits(outcome)) {
                Inertia found = outcome.answer().orElseThrow();
                require(a.isHermitian(), "answers, though the matrix is not Hermitian", found);
                // No eigenvalue crosses zero under a perturbation that is smaller than the least of them.
                if (contract.stableError() * a.condition() < 1) {
                    int negative = a.negativeEigenvalues();
                    Inertia exact = new Inertia(a.order() - negative, negative);
                    require(found.equals(exact), "wrong signs", found + ", not " + exact);
                }
            }
        });
    }

    private static boolean isEmpty(Outcome<? extends Optional<?>> outcome, boolean allowed) {
        boolean empty = !outcome.isRefused() && outcome.answer().isEmpty();
        require(!empty || allowed, "empty for no reason", "the factor is exact");
        return empty;
    }

    /** No scaling has a condition number below κ, but a factor cannot see one beyond its own error. */
    static Question<Double> conditionEstimate() {
        return new Question<>("", Factorization::conditionEstimate, (contract, outcome) -> {
            outcome.requireAnswerUnless(!contract.isSound());
            if (!outcome.isRefused()) {
                double least = Math.min(contract.reference().kappa(), 1 / contract.stableError());
                requireWithin(least, ESTIMATE * outcome.answer(), "too small");
                if (contract.isWellConditioned()) {
                    requireWithin(outcome.answer(), 0.1 / contract.epsilon(), "leaves a good matrix no digit");
                }
            }
        });
    }

    static Question<Boolean> isIllConditioned() {
        return new Question<>("", Factorization::isIllConditioned, (contract, outcome) -> {
            outcome.requireAnswerUnless(!contract.isSound());
            if (!outcome.isRefused()) {
                Reference a = contract.reference();
                require(outcome.answer() || !a.isSingular(), "false for a singular matrix", a);
                require(!outcome.answer() || !contract.isWellConditioned(), "true for a good matrix", a);
            }
        });
    }
}
