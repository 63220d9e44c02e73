package dev.arak.solver.driver;

import dev.arak.kernels.PivotException;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.engine.Breakdown;
import dev.arak.solver.engine.Numerics;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.scaling.DiagonalScaler;
import dev.arak.solver.scaling.Scaler;
import dev.arak.solver.scaling.TransversalScaler;
import dev.arak.solver.scaling.UniformScaler;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The latest scaling for each kind of factorization of one pattern. It is kept for as long as it suits the values. Thread-safe. */
final class Scalers {
    private enum Kind {
        DEFINITE,
        SYMMETRIC,
        GENERAL
    }

    private final Map<Kind, Scaler> latest = new ConcurrentHashMap<>();
    private final boolean uniform;
    private final Problem analyzed;

    /** @param balance of the analyzed values, if one was made */
    Scalers(Problem analyzed, @Nullable TransversalScaler balance, Numerics numerics) {
        this.analyzed = analyzed;
        uniform = !numerics.scaling() || numerics.regularization() != null;
        if (balance != null && !uniform) {
            latest.put(kind(analyzed), balance);
        }
    }

    private static Kind kind(Problem problem) {
        return problem.isGeneral() ? Kind.GENERAL : problem.form().pivots() ? Kind.SYMMETRIC : Kind.DEFINITE;
    }

    /** @throws Breakdown if the nonzeros alone show the matrix to be singular */
    Scaler of(Problem problem) {
        SparseMatrix a = problem.matrix();
        Scaler known = latest.get(kind(problem));
        if (known == null && !uniform && problem.form().pivots() && kind(problem) == kind(analyzed)) {
            // A loaded plan begins where a new one does.
            known = TransversalScaler.of(analyzed.matrix());
            latest.put(kind(problem), known);
        }
        if (known != null && known.suits(a)) {
            return known;
        }
        try {
            Scaler made = known != null
                    ? known.adapted(a)
                    : uniform ? UniformScaler.of(a) : problem.form().pivots() ? balanced(a) : DiagonalScaler.of(a);
            latest.put(kind(problem), made);
            return made;
        } catch (PivotException noTransversal) {
            throw new Breakdown(problem, noTransversal.column(), 0, null);
        }
    }

    private static TransversalScaler balanced(SparseMatrix a) {
        TransversalScaler first = TransversalScaler.of(a);
        return first.suits(a) ? first : first.adapted(a);
    }
}
