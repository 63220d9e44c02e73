package dev.arak.solver.leastsquares;

import dev.arak.InaccurateSolutionException;
import dev.arak.kernels.qr.QrFront;
import dev.arak.matrix.SparseMatrix;
import dev.arak.scheduler.Runner;
import dev.arak.solver.driver.Instance;
import dev.arak.solver.machine.Lazy;
import dev.arak.solver.machine.Log;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.qr.QrSymbolic;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.vectors.Vector;
import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rank of a tall matrix whose columns have about one length, by the quickest route that is safe for it. A rank is returned
 * only with both proofs: inverse iteration finds no further small singular value, and each column left out has at most the tolerance left.
 */
final class RankRevealer {
    /** The normal equations are safe up to this condition number, where each step of refinement gains four digits. */
    private static final double NORMAL_CONDITION = 1e6;

    /** A shifted factor serves if the least singular value is this many times the shift. */
    private static final double CLEAR = 10;

    /** An estimate this many times the tolerance needs no search. */
    private static final double FAR = 1000;

    /** Independent columns with a greater condition number are chosen again, with pivoting. */
    private static final double BASIS_CONDITION = 1e8;

    /** A null vector's image may be this many times the tolerance, since each dropped column adds to it. */
    private static final double SLACK = 100;

    /** A singular Hermitian matrix stands for itself up to this spread of its units. */
    private static final double WIDEST_UNITS = 0x1p16;

    private static final int MOST_ROUNDS = 8;

    /** A row is dense if TᴴT would get more than this many times T's entries from it alone, unless that is small anyway. */
    private static final int DENSE = 4;

    private static final int SHORT_ROW = 64;
    private static final int FEW_COLUMNS = 1000;

    private final double tolerance;
    private final Rectangle t;
    private final double[] units;
    private final Analyses analyses;
    private final Loops loops;
    private final double norm;
    private final Lazy<Components> parts;

    RankRevealer(Rectangle t, double[] units, Analyses analyses) {
        this.t = t;
        this.units = units;
        this.analyses = analyses;
        loops = analyses.settings.loops();
        norm = t.norm();
        parts = new Lazy<>(() -> new Components(t));
        double share = analyses.rankTolerance > 0 ? analyses.rankTolerance : 10 * Math.sqrt(t.rows()) * Math.ulp(1.0);
        tolerance = Math.max(share, 100 * Math.ulp(1.0)) * norm;
    }

    static boolean hasDenseRow(Rectangle t) {
        long longest = IntStream.range(0, t.rows())
                .map(row -> t.adjoint().columnStart(row + 1) - t.adjoint().columnStart(row))
                .max()
                .orElse(0);
        return t.columns() > FEW_COLUMNS
                && longest > SHORT_ROW
                && longest * longest > (long) DENSE * t.matrix().storedEntries();
    }

    /**
     * For a T that is S·A·S with a Hermitian A, if the rank is clear. The result is for A·S.
     *
     * @param negatives is told the number of negative eigenvalues in any case; the shift has made the zero ones positive
     */
    Optional<Decomposition> hermitian(Rectangle a, IntConsumer negatives) {
        Instance factor = analyses.factorize(Analyses.Use.HERMITIAN, HermitianRoute.shifted(t, tolerance));
        Subspace none = new Subspace(parts.get());
        return keepIfPresent(new HermitianRoute(factor, units, none, none), shifted -> {
            negatives.accept(factor.improving(made -> {
                made.isFaithful();
                return made.numeric.product().negative();
            }));
            return clearRank(shifted)
                    .map(search -> new Decomposition(
                            a.scaled(Rectangle.ones(a.rows()), units),
                            units,
                            new HermitianRoute(factor, units, search.found, search.found.scaled(units, true)),
                            t.columns() - search.found.dimension(),
                            new Lazy<>(() -> search.found),
                            search.least,
                            condition(search.least)))
                    .filter(found -> found.rank() == t.columns() || bearsUnits());
        });
    }

    /** The units blow up the noise in the null vectors, which this route cannot refine. */
    private boolean bearsUnits() {
        DoubleSummaryStatistics range = Arrays.stream(units).summaryStatistics();
        return range.getMax() <= WIDEST_UNITS * range.getMin();
    }

    private Optional<NullSearch> clearRank(Route shifted) {
        try {
            return Optional.of(new NullSearch(t, parts.get(), new BitSet(), shifted, tolerance, loops))
                    .filter(search -> search.least > CLEAR * tolerance);
        } catch (InaccurateSolutionException unsettled) {
            return Optional.empty();
        }
    }

    /** Closes a route unless something comes of it. */
    private static <T> Optional<T> keepIfPresent(Route route, Function<Route, Optional<T>> use) {
        Optional<T> result = Optional.empty();
        try {
            result = use.apply(route);
            return result;
        } finally {
            if (result.isEmpty()) {
                route.close();
            }
        }
    }

    Decomposition general() {
        Singletons singletons = new Singletons(t, new BitSet());
        if (hasDenseRow(singletons.core)) {
            return augmented();
        }
        SparseMatrix gram = NormalRoute.gram(singletons.core);
        return normal(singletons, gram).orElseGet(() -> qr(singletons, gram));
    }

    private Optional<Decomposition> normal(Singletons singletons, SparseMatrix gram) {
        NormalRoute inner = NormalRoute.of(singletons.core, analyses.factorize(Analyses.Use.NORMAL, gram), loops);
        return keepIfPresent(singletons.around(inner), route -> {
            double least = NullSearch.estimate(t, route, loops);
            Optional<Decomposition> found = Optional.of(onColumns(route, singletons.with(inner.dependent()), least))
                    .filter(candidate -> least > Math.max(norm / NORMAL_CONDITION, CLEAR * tolerance))
                    .filter(candidate -> inner.dependent().length == 0 || holds(candidate));
            Log.debug(
                    "least squares: the normal equations are %s, at a condition number of %.1g",
                    found.isPresent() ? "safe" : "unsafe", norm / least);
            return found;
        });
    }

    /** Whether the columns that were left out do depend on the others. */
    private static boolean holds(Decomposition candidate) {
        try {
            candidate.nullSpace().get();
            return true;
        } catch (InaccurateSolutionException independent) {
            return false;
        }
    }

    /** Heath's test misses some dependences, and those that inverse iteration finds are taken out for another round (Foster and Davis). */
    private Decomposition qr(Singletons first, SparseMatrix gram) {
        BitSet absent = new BitSet();
        for (int round = 0; round < MOST_ROUNDS; round++) {
            Singletons singletons = absent.isEmpty() ? first : new Singletons(t, absent);
            BitSet dependent = new BitSet();
            Route route = factorize(
                    singletons, absent.isEmpty() ? gram : null, new QrFront.Rule(tolerance, round > 0), dependent);
            double least = NullSearch.estimate(t, route, loops);
            int[] missed = {};
            if (least < FAR * tolerance) {
                NullSearch search = new NullSearch(t, parts.get(), dependent, route, tolerance, loops);
                least = search.least;
                missed = search.found.pivots(false);
            }
            boolean hasChosen = dependent.cardinality() > first.dependent.cardinality();
            if (missed.length == 0 && (round > 0 || !hasChosen || least > norm / BASIS_CONDITION)) {
                Decomposition found = onColumns(route, dependent, least);
                if (!absent.isEmpty()) {
                    found.nullSpace().get();
                }
                return found;
            }
            // Pivoting alone often mends the choice, and then makes a better one.
            if (round > 0 || !hasChosen) {
                absent.or(dependent);
                IntStream.of(missed).forEach(absent::set);
            }
        }
        throw unclear();
    }

    /** Adds the columns that it leaves out to the dependent ones. */
    private Route factorize(Singletons singletons, @Nullable SparseMatrix gram, QrFront.Rule rule, BitSet dependent) {
        Rectangle core = singletons.core;
        QrSymbolic plan = analyses.planQr(core, () -> gram != null ? gram : NormalRoute.gram(core));
        QrRoute inner = QrRoute.of(plan.factorize(core.adjoint(), rule), core.columns());
        dependent.or(singletons.with(inner.dependent()));
        Log.debug(
                "least squares: QR%s, with %d dependent columns",
                rule.pivotsColumns() ? " with pivoting" : "", dependent.cardinality());
        return singletons.around(inner);
    }

    /** Whether a null space that was found in another scaling is one in this: all of it, or else its basis. */
    boolean confirms(Decomposition other, boolean whole) {
        double[] ratios = IntStream.range(0, units.length)
                .mapToDouble(j -> other.units()[j] / units[j])
                .toArray();
        return other.nullSpace()
                .get()
                .scaled(ratios, whole)
                .layers(t.isComplex(), loops)
                .allMatch(z -> t.times(z).normInf() <= tolerance);
    }

    /** For a T whose heavy rows hide the others, with the rank that it has shown in another scaling of its rows. */
    Decomposition stiff(Decomposition even) {
        Subspace nullSpace = even.nullSpace().get();
        BitSet absent = new BitSet();
        IntStream.of(nullSpace.pivots(false)).forEach(absent::set);
        Singletons singletons = new Singletons(t, absent);
        BitSet dependent = new BitSet();
        Route route = hasDenseRow(singletons.core)
                ? augmented(Math.min(1, even.least()), nullSpace)
                : factorize(singletons, null, new QrFront.Rule(0, true), dependent);
        if (dependent.cardinality() > absent.cardinality()) {
            throw new InaccurateSolutionException(
                    "the weights of the rows are too far apart", Double.POSITIVE_INFINITY);
        }
        return new Decomposition(
                t, units, route, even.rank(), even.nullSpace(), Math.min(1, even.least()), even.condition());
    }

    /** Twice: with the tolerance for α, to find the least singular value, and then with that. */
    private Decomposition augmented() {
        Log.debug("least squares: the augmented system, since a row is dense");
        NullSearch search;
        Instance sharp = analyses.factorize(Analyses.Use.AUGMENTED, AugmentedRoute.matrix(t, tolerance, tolerance));
        try (Route shifted = new AugmentedRoute(t, tolerance, sharp, new Subspace(parts.get()))) {
            search = clearRank(shifted).orElseThrow(RankRevealer::unclear);
        }
        Subspace nullSpace = search.found;
        double alpha = Math.min(norm, search.least);
        return new Decomposition(
                t,
                units,
                augmented(alpha, nullSpace),
                t.columns() - nullSpace.dimension(),
                new Lazy<>(() -> nullSpace),
                alpha,
                condition(alpha));
    }

    private Route augmented(double alpha, Subspace nullSpace) {
        double shift = nullSpace.dimension() == 0 ? 0 : alpha / NORMAL_CONDITION;
        return new AugmentedRoute(
                t,
                alpha,
                analyses.factorize(Analyses.Use.AUGMENTED, AugmentedRoute.matrix(t, alpha, shift)),
                nullSpace);
    }

    private Decomposition onColumns(Route route, BitSet dependent, double least) {
        return new Decomposition(
                t,
                units,
                route,
                t.columns() - dependent.cardinality(),
                new Lazy<>(() -> nullSpace(route, dependent, least)),
                least,
                condition(least));
    }

    private double condition(double least) {
        return Math.max(1, norm / least);
    }

    /** Each dependent column, less its fit by the others, gives a null vector. One solve serves a column of each component. */
    private Subspace nullSpace(Route route, BitSet dependent, double least) {
        Components components = parts.get();
        Subspace space = new Subspace(components);
        // An entry that is only noise would count for much in the shortest solution if its column's unit is far off the
        // others'.
        Refiner refiner = route.isStable() && !new Scaling(units, units).isWide()
                ? null
                : new Refiner(onColumns(route, dependent, least));
        for (BitSet left = (BitSet) dependent.clone(); !left.isEmpty(); ) {
            Runner.checkCancelled();
            Vector z = Vector.zeros(t.columns(), t.isComplex(), loops);
            BitSet served = new BitSet();
            for (int column = left.nextSetBit(0); column >= 0; column = left.nextSetBit(column + 1)) {
                if (!served.get(components.of[column])) {
                    served.set(components.of[column]);
                    left.clear(column);
                    z.re[column] = 1;
                }
            }
            Route.minus(
                    z,
                    refiner != null
                            ? refiner.solve(t.times(z), null).x()
                            : route.solve(t.times(z), null).x());
            double[] images = components.lengths(t.times(z));
            served.stream().forEach(part -> {
                Vector own = space.in(part).local(z);
                if (!(images[part] <= (route.isStable() ? SLACK : 1) * tolerance * own.norm2())) {
                    throw unclear();
                }
                double noise = Math.ulp(1.0) * own.normInf();
                IntStream.range(0, own.re.length)
                        .filter(i -> own.abs(i) < noise)
                        .forEach(own::clear);
                space.in(part).add(own);
            });
        }
        return space;
    }

    private static InaccurateSolutionException unclear() {
        return new InaccurateSolutionException(
                "the rank is not clear, since singular values lie near the rank tolerance; raise that, or use damping",
                Double.POSITIVE_INFINITY);
    }
}
