package dev.arak.sequences;

import static dev.arak.sequences.Fault.requireWithin;

import dev.arak.Arak;
import dev.arak.InaccurateSolutionException;
import dev.arak.SchurComplement;
import dev.arak.SolverException;
import dev.arak.matrix.SparseMatrix;
import java.util.Arrays;

/** S = A₂₂ − A₂₁·A₁₁⁻¹·A₁₂ on a few unknowns. */
final class Schur {
    private Schur() {}

    static void judge(Contract contract, Dice dice) {
        SparseMatrix matrix = contract.values().matrix;
        Reference a = contract.reference();
        int[] order = dice.permutation(a.order());
        int[] kept = Arrays.copyOf(order, Math.min(a.order() - 1, dice.between(1, 5)));
        int[] interior = Arrays.copyOfRange(order, kept.length, a.order());
        Dense b = a.fair().applyTo(a.matrix());
        Reference b11 = Reference.of(b.select(interior, interior).sparse(), Scaling.identity(interior.length));

        Outcome<Dense> outcome = Outcome.of(() -> {
            try (SchurComplement s =
                    Arak.analyzeSchur(matrix, kept, contract.options()).factorize(matrix)) {
                return a.fair().select(kept).applyTo(Dense.of(s.matrix()));
            }
        });
        if (b11.isSingular()) {
            outcome.requireRefusal(SolverException.class, "the interior is singular");
            return;
        }
        // δS = [−B₂₁·B₁₁⁻¹, I]·δB·[−B₁₁⁻¹·B₁₂; I]
        Dense left = b.select(kept, interior).times(b11.inverse());
        Dense right = b11.inverse().times(b.select(interior, kept));
        double amplification = (1 + left.norm()) * (1 + right.norm());
        // S is neither refined nor repaired, so it may fail its check wherever its terms can grow.
        boolean mayGrow =
                amplification * Math.max(b11.condition(), a.condition()) * contract.epsilon() > contract.stableError();
        outcome.requireAnswerUnless(
                !contract.isSound(b11) || (mayGrow && outcome.isRefusedBy(InaccurateSolutionException.class)));
        if (!outcome.isRefused()) {
            Dense exact = b.select(kept, kept).minus(left.times(b.select(interior, kept)));
            requireWithin(
                    outcome.answer().minus(exact).norm(),
                    contract.stableError() * amplification * b.norm(),
                    "wrong entries");
        }
    }
}
