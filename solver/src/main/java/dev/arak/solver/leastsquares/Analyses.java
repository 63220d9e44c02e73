package dev.arak.solver.leastsquares;

import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.driver.Analyzed;
import dev.arak.solver.driver.HeldFactor;
import dev.arak.solver.engine.Numerics;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.machine.Loops;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Factorizes the matrices that stand in for a series of problems, and analyzes each pattern once. Thread-safe. */
public final class Analyses {
    private final Settings settings;

    /** By order, which tells the routes apart. */
    private final Map<Integer, Analyzed> analyses = new ConcurrentHashMap<>();

    public Analyses(Settings given) {
        Numerics numerics = given.numerics();
        String refused = numerics.isSingle()
                ? "single or mixed precision"
                : numerics.lowRank() > 0
                        ? "low rank"
                        : numerics.staticPivoting()
                                ? "static pivoting"
                                : numerics.regularization() != null
                                        ? "regularization"
                                        : numerics.permutation() != null
                                                ? "a given permutation"
                                                : numerics.method() != Numerics.Method.AUTO ? "a given method" : null;
        if (refused != null) {
            throw new IllegalArgumentException("least squares and null spaces cannot be found with " + refused);
        }
        settings = given.with(numerics.exact(null, numerics.pivotThreshold()));
    }

    Loops loops() {
        return settings.loops();
    }

    HeldFactor factorize(SparseMatrix a) {
        Analyzed known = analyses.get(a.rows());
        Analyzed analyzed = known != null && known.pattern.hasSamePattern(a) ? known : Analyzed.of(a, settings);
        analyses.put(a.rows(), analyzed);
        return analyzed.factorize(a);
    }
}
