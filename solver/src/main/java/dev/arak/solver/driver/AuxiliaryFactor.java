package dev.arak.solver.driver;

import dev.arak.Engine;
import dev.arak.Method;
import dev.arak.Options;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.analysis.AnalyzedMatrix;
import dev.arak.solver.analysis.Constraint;
import dev.arak.solver.analysis.EngineKind;
import dev.arak.solver.machine.Log;

/** Plans a second, exact factor of a matrix, for what the first one cannot give. */
public final class AuxiliaryFactor {
    private AuxiliaryFactor() {}

    /** In the form of the first: by blocks or by columns if that is. */
    public static Baseline alike(CheckedFactor first) {
        SparseMatrix a = first.problem.matrix();
        if (first.analysis.engine == EngineKind.SUPERNODAL) {
            return inPanels(first, a);
        }
        Options.Builder exact = first.settings.exact().method(first.problem.isGeneral() ? Method.LU : Method.AUTO);
        return new Baseline(AnalyzedMatrix.of(a, Constraint.NONE, first.settings.with(exact)));
    }

    /** As one factor in panels. The matrix is the factorized one, perhaps with more zeros. */
    public static Baseline inPanels(CheckedFactor first, SparseMatrix a) {
        Log.debug("fall-back: the analysis of a second factor, in panels");
        Options.Builder exact = first.settings.exact().engine(Engine.SUPERNODAL);
        if (first.problem.isGeneral()) {
            exact.method(Method.LU);
        } else if (a.storedEntries() <= first.problem.matrix().storedEntries() + a.rows()) {
            exact.permutation(first.analysis.symbolic.outline().columnOrder());
        }
        return new Baseline(AnalyzedMatrix.of(a, Constraint.PANELS, first.settings.with(exact)));
    }
}
