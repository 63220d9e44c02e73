package dev.arak.solver.uses;

import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.analysis.Constraint;
import dev.arak.solver.driver.Analyzed;
import dev.arak.solver.driver.HeldFactor;
import dev.arak.solver.driver.Plan;
import dev.arak.solver.engine.Numerics;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Settings;

/** A second factor of a matrix, exact and in panels, for what the first one's form cannot give. */
final class Twin {
    private Twin() {}

    /** @param a the factorized matrix, perhaps with more zeros */
    static Analyzed analyze(HeldFactor first, SparseMatrix a, Settings settings, double threshold) {
        Problem problem = first.summary().problem();
        boolean sameOrder =
                !problem.isGeneral() && a.storedEntries() <= problem.matrix().storedEntries() + a.rows();
        Numerics numerics = settings.numerics()
                .exact(sameOrder ? first.plan().symbolic.outline().columnOrder() : null, threshold)
                .with(Numerics.Engine.SUPERNODAL);
        Settings exact = settings.with(problem.isGeneral() ? numerics.with(Numerics.Method.LU) : numerics);
        return new Analyzed(Plan.of(a, false, Constraint.PANELS, exact), exact);
    }

    /** Whether a factor is meant to be that of its matrix. */
    static boolean isExact(HeldFactor held) {
        return held.summary().problem().approximation().isExact()
                && held.summary().counts().perturbed() == 0;
    }
}
