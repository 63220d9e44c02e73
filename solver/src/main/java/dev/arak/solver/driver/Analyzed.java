package dev.arak.solver.driver;

import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.matrix.access.SparseStorage;
import dev.arak.solver.analysis.Constraint;
import dev.arak.solver.engine.Attempt;
import dev.arak.solver.engine.Fallback;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Numerics;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.engine.SymbolicFactor;
import dev.arak.solver.machine.Log;
import dev.arak.solver.symbolic.Patterns;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A pattern with the plan in force for it. The plan is made again if later values show it to be useless. Thread-safe. */
public final class Analyzed {
    /** Values that keep changing their character must not cost an analysis each. */
    private static final int MOST_REVISIONS = 2;

    public final SparseMatrix pattern;
    public final Settings settings;
    private final Fallback fallback;
    private volatile Plan plan;
    private volatile int revisions;

    public Analyzed(Plan plan, Settings settings) {
        pattern = plan.analyzed;
        this.plan = plan;
        this.settings = settings;
        fallback = new Fallback(settings.numerics());
    }

    public static Analyzed of(SparseMatrix a, Settings settings) {
        return new Analyzed(Plan.of(a, settings.numerics().ignoreZeros(), constraint(settings), settings), settings);
    }

    public Plan plan() {
        return plan;
    }

    public SymbolicFactor symbolic() {
        return plan.symbolic;
    }

    /** The same plan, for factorizations at another pivot threshold. */
    public Analyzed withThreshold(double threshold) {
        return new Analyzed(plan, settings.with(settings.numerics().withThreshold(threshold)));
    }

    public HeldFactor factorize(SparseMatrix a) {
        return new HeldFactor(this, a, begin(a)).requireUsable();
    }

    /** The search for a factor, on a plan that suits the values. */
    Factoring begin(SparseMatrix a) {
        requirePattern(a);
        Plan tried = plan;
        Factoring factoring = begin(tried, a, tried.symbolic::factorize);
        if (factoring != null && (revisions >= MOST_REVISIONS || !factoring.isMisled())) {
            return factoring;
        }
        Log.debug(
                "fall-back: a new analysis, since the values %s",
                factoring == null ? "fill entries that were left out as zeros" : "do not suit the matching");
        return revise(a, factoring != null && tried.dropsZeros, settings);
    }

    /** The same on a new plan for the supernodal engine, after pivoting has crowded a factor by columns. */
    Factoring beginInPanels(SparseMatrix a) {
        Log.debug("fall-back: the supernodal engine, since pivoting fills the factor");
        return revise(a, plan.dropsZeros, settings.with(settings.numerics().with(Numerics.Engine.SUPERNODAL)));
    }

    private synchronized Factoring revise(SparseMatrix a, boolean ignoreZeros, Settings planning) {
        revisions = revisions + 1;
        // A plan keeps its values, and these may yet be overwritten.
        Plan revised = Plan.of(SparseStorage.of(a).copy().adopt(), ignoreZeros, constraint(planning), planning);
        plan = revised;
        return Objects.requireNonNull(begin(revised, a, revised.symbolic::factorize));
    }

    private @Nullable Factoring begin(Plan on, SparseMatrix a, Function<Attempt, NumericFactor> engine) {
        SparseMatrix taken = on.intake.take(a);
        return taken == null
                ? null
                : new Factoring(
                        on, on.symbolic.outline().problem(taken, settings.numerics()), fallback, engine, settings);
    }

    /**
     * Factorizes in the caller's own way, with the usual fall-backs.
     *
     * @param engine makes one factor on the first plan, which must have a place for every entry
     */
    public HeldFactor factorize(SparseMatrix a, Function<Attempt, NumericFactor> engine) {
        requirePattern(a);
        return new HeldFactor(this, a, Objects.requireNonNull(begin(plan, a, engine))).requireUsable();
    }

    /** Takes charge of a finished factor of the analyzed values. */
    public HeldFactor hold(NumericFactor factor) {
        return new HeldFactor(
                this,
                pattern,
                new Factoring(plan, factor.problem(), fallback, plan.symbolic::factorize, settings),
                () -> new Factored(factor, settings));
    }

    void requirePattern(SparseMatrix a) {
        if (!pattern.hasSamePattern(a)) {
            throw new IllegalArgumentException("the pattern is not the one that was analyzed: " + difference(a));
        }
    }

    private String difference(SparseMatrix a) {
        if (a.rows() != pattern.rows() || a.columns() != pattern.columns()) {
            return "the matrix is " + a.rows() + " by " + a.columns() + ", not " + pattern.rows() + " by "
                    + pattern.rows();
        }
        if ((a.symmetry() == Symmetry.GENERAL) != (pattern.symmetry() == Symmetry.GENERAL)) {
            return "the matrix is stored as " + a.symmetry() + ", not as " + pattern.symmetry();
        }
        String added = firstAbsent(a, pattern);
        return added != null
                ? "entry " + added + " is new"
                : "entry " + firstAbsent(pattern, a) + " is missing; store a zero there";
    }

    private static @Nullable String firstAbsent(SparseMatrix entries, SparseMatrix from) {
        for (int column = 0; column < entries.columns(); column++) {
            for (int entry = entries.columnStart(column); entry < entries.columnStart(column + 1); entry++) {
                if (Patterns.find(from, entries.rowIndex(entry), column) < 0) {
                    return "(" + entries.rowIndex(entry) + ", " + column + ")";
                }
            }
        }
        return null;
    }

    private static Constraint constraint(Settings settings) {
        return settings.resources().cluster().isSpread() ? Constraint.PANELS : Constraint.NONE;
    }
}
