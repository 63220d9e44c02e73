package dev.arak.solver.leastsquares;

import dev.arak.Method;
import dev.arak.Options;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.analysis.AnalyzedMatrix;
import dev.arak.solver.driver.Baseline;
import dev.arak.solver.driver.Instance;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.machine.Loops;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Factorizes the matrices that stand in for a series of problems, and analyzes each pattern once. Thread-safe. */
public final class Analyses {
    private final Settings settings;

    /** By order, which tells the routes apart. */
    private final Map<Integer, Baseline> analyses = new ConcurrentHashMap<>();

    public Analyses(Settings given) {
        Options options = given.options();
        String refused = given.isSingle()
                ? "single or mixed precision"
                : options.lowRank() > 0
                        ? "low rank"
                        : options.staticPivoting()
                                ? "static pivoting"
                                : options.regularizes()
                                        ? "regularization"
                                        : options.permutation().isPresent()
                                                ? "a given permutation"
                                                : options.method() != Method.AUTO ? "a given method" : null;
        if (refused != null) {
            throw new IllegalArgumentException("least squares and null spaces cannot be found with " + refused);
        }
        settings = given.with(given.exact());
    }

    Loops loops() {
        return settings.loops();
    }

    Instance factorize(SparseMatrix a) {
        Baseline known = analyses.get(a.rows());
        Baseline analyzed = known != null && known.analysis.matrix.hasSamePattern(a)
                ? known
                : new Baseline(AnalyzedMatrix.of(a, settings));
        analyses.put(a.rows(), analyzed);
        return analyzed.factorize(a);
    }
}
