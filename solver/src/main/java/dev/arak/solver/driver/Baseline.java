package dev.arak.solver.driver;

import dev.arak.SolverException;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.analysis.AnalyzedMatrix;
import dev.arak.solver.analysis.EngineKind;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.machine.Log;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where all factorizations on one analysis start: from the scaling and the pivots that the analyzed values need. Those are
 * found by factorizing these values, once, and no other values leave a trace. So a factor depends on its analysis and on
 * its own values alone. Thread-safe.
 */
public final class Baseline {
    public final AnalyzedMatrix analysis;
    private final History blank;

    /** What the analyzed values teach. Threads that race to find it all find the same. */
    private volatile @Nullable History learned;

    public Baseline(AnalyzedMatrix analysis) {
        this.analysis = analysis;
        blank = History.blank(analysis);
    }

    public Instance factorize(SparseMatrix a) {
        return factorize(a, analysis.settings);
    }

    /** The settings are those of the analysis, but perhaps for the pivot threshold. */
    public Instance factorize(SparseMatrix a, Settings settings) {
        analysis.requirePattern(a);
        long start = System.nanoTime();
        Instance instance = settings.options().equals(analysis.settings.options()) && a.equals(analysis.matrix)
                ? factorizeOwn()
                : Instance.of(
                        teaches()
                                ? new Driver(a, known(), this::learn, settings)
                                : new Driver(a, blank, null, settings));
        instance.time(start);
        return instance;
    }

    private History known() {
        return Objects.requireNonNullElse(learned, blank);
    }

    private Instance factorizeOwn() {
        Instance own = Instance.of(new Driver(analysis.matrix, known(), null, analysis.settings));
        if (learned == null) {
            learned = own.history();
        }
        return own;
    }

    /** Panels keep no pivots, so there it takes a breakdown of Cholesky or a wide scaling to make a factorization worth its lesson. */
    private boolean teaches() {
        return !analysis.hasPlaceholders()
                && (analysis.engine != EngineKind.SUPERNODAL
                        || !analysis.problem.form().pivots()
                        || analysis.scalerFor(analysis.problem).scaling().isWide());
    }

    private History learn() {
        if (learned == null) {
            Log.debug("baseline: a factorization of the analyzed values, to start from");
            try {
                factorizeOwn().close();
            } catch (SolverException teachesNothing) {
                learned = blank;
            }
        }
        return known();
    }
}
