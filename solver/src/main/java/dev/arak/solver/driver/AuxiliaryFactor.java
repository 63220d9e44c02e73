package dev.arak.solver.driver;

import dev.arak.Engine;
import dev.arak.Method;
import dev.arak.Options;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.analysis.AnalyzedMatrix;
import dev.arak.solver.analysis.Constraint;

/** Plans a second factor of a matrix, exact and in panels, for what the first one's form cannot give. */
public final class AuxiliaryFactor {
    private AuxiliaryFactor() {}

    /** The matrix is the factorized one, perhaps with more zeros. */
    public static Baseline analyze(CheckedFactor first, SparseMatrix a) {
        Options.Builder exact = first.settings.exact().engine(Engine.SUPERNODAL);
        if (first.problem.isGeneral()) {
            exact.method(Method.LU);
        } else if (a.storedEntries() <= first.problem.matrix().storedEntries() + a.rows()) {
            exact.permutation(first.analysis.symbolic.outline().columnOrder());
        }
        return new Baseline(AnalyzedMatrix.of(a, Constraint.PANELS, first.settings.with(exact)));
    }
}
