package dev.arak.solver.leastsquares;

import dev.arak.Method;
import dev.arak.Options;
import dev.arak.Precision;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.analysis.AnalyzedMatrix;
import dev.arak.solver.driver.Baseline;
import dev.arak.solver.driver.Instance;
import dev.arak.solver.engine.Refusals;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.qr.QrSymbolic;
import dev.arak.solver.symbolic.Patterns;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Factorizes the matrices that stand in for a series of problems, and analyzes each pattern once. Thread-safe. */
public final class Analyses {
    final Settings settings;
    final double rankTolerance;

    /** The latest analysis for each use. */
    private final Map<Use, Baseline> analyses = new ConcurrentHashMap<>();

    private volatile @Nullable QrPlan qr;

    /** What a square matrix stands for. */
    enum Use {
        HERMITIAN,
        NORMAL,
        AUGMENTED
    }

    private record QrPlan(SparseMatrix pattern, QrSymbolic symbolic) {}

    public Analyses(Options options) {
        String given = options.permutation().isPresent()
                ? "a given permutation"
                : options.method() != Method.AUTO ? "a given method" : null;
        String refused = options.precision() != Precision.DOUBLE
                ? "single or mixed precision"
                : Refusals.perturbation(options).orElse(given);
        if (refused != null) {
            throw new IllegalArgumentException("least squares and null spaces cannot be found with " + refused);
        }
        Settings own = Settings.of(options);
        settings = own.with(own.exact());
        rankTolerance = options.rankTolerance();
    }

    Baseline analyze(Use use, SparseMatrix a) {
        Baseline known = analyses.get(use);
        if (known == null || !known.analysis.matrix.hasSamePattern(a)) {
            Options.Builder options = settings.options().toBuilder().scaling(use == Use.HERMITIAN);
            if (use == Use.NORMAL) {
                options.regularization(
                        IntStream.generate(() -> 1).limit(a.rows()).toArray(),
                        NormalRoute.LEAST_PIVOT,
                        NormalRoute.HUGE);
            }
            known = new Baseline(AnalyzedMatrix.of(a, settings.with(options)));
            analyses.put(use, known);
        }
        return known;
    }

    Instance factorize(Use use, SparseMatrix a) {
        return analyze(use, a).factorize(a);
    }

    /** It follows the order of the normal equations. */
    QrSymbolic planQr(Rectangle t, Supplier<SparseMatrix> gram) {
        QrPlan known = qr;
        if (known == null
                || !known.pattern().hasSamePattern(t.adjoint())
                || known.pattern().isComplex() != t.isComplex()) {
            SparseMatrix normal = gram.get();
            int[] order =
                    analyze(Use.NORMAL, normal).analysis.symbolic.outline().columnOrder();
            known = new QrPlan(t.adjoint(), new QrSymbolic(t.adjoint(), Patterns.graph(normal), order, settings));
            qr = known;
        }
        return known.symbolic();
    }
}
