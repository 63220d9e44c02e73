package dev.arak.solver.eigen;

import dev.arak.Eigenpairs;
import dev.arak.InaccurateSolutionException;
import dev.arak.kernels.band.Basis;
import dev.arak.solver.eigen.Counts.Gap;
import dev.arak.solver.eigen.LockedPairs.Pair;
import dev.arak.solver.machine.Log;
import dev.arak.solver.memory.Heap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Chooses shifts until the wanted eigenpairs are found, and inertia counts show that none is missed (after Grimes, Lewis and
 * Simon). The last count lies just short of the last wanted eigenvalue, so the rest of its cluster need not be found.
 */
public final class Slicing {
    /** The first shift for the lowest eigenvalues is this share of a typical one below zero, so that a free structure has a factor. */
    private static final double FIRST_SHIFT = 1e-10;

    /** A gap that spans more than this ratio is halved in its logarithm. */
    private static final double WIDE_RATIO = 1e3;

    /** After so many shifts in a row that find nothing, it counts all finite eigenvalues; and after that many, it gives up. */
    private static final int FRUITLESS_BEFORE_CENSUS = 6;

    private static final int MOST_FRUITLESS = 64;

    /** The share of the progress that the last counts take. */
    private static final double PROOF_SHARE = 0.15;

    private final Pencil pencil;
    private final Request request;
    private final ShiftInvert operator;
    private final LockedPairs locked;
    private final Lanczos lanczos;
    private final Counts counts;

    /** The shift that was factorized for each that was asked for. */
    private final Map<Double, Double> counted = new HashMap<>();

    private double bottom;
    private double next = Double.NaN;
    private int fruitless;
    private double reported;

    private Slicing(Pencil pencil, Request request, ShiftInvert operator, Blocks blocks) {
        this.pencil = pencil;
        this.request = request;
        this.operator = operator;
        locked = new LockedPairs(pencil, request.buckling() ? pencil.stiffness : pencil.mass, blocks);
        lanczos = new Lanczos(pencil, operator, locked, blocks, request.buckling() ? 0 : Double.NEGATIVE_INFINITY);
        counts = new Counts(locked);
    }

    public static Eigenpairs solve(Pencil pencil, Request request) {
        if (request.count() > pencil.k.rows()) {
            throw new IllegalArgumentException(
                    "a pencil of order " + pencil.k.rows() + " cannot have " + request.count() + " eigenvalues");
        }
        admit(pencil, Math.max(0, request.count()));
        if (!request.buckling()) {
            MassCheck.requireSemidefinite(pencil);
        }
        Blocks blocks = new Blocks(pencil.rows);
        try (ShiftInvert operator = new ShiftInvert(pencil, blocks)) {
            return new Slicing(pencil, request, operator, blocks).run();
        }
    }

    private static void admit(Pencil pencil, int vectors) {
        if ((long) vectors * pencil.k.rows() > Integer.MAX_VALUE - Long.BYTES) {
            throw new IllegalArgumentException(vectors + " eigenvectors of order " + pencil.k.rows()
                    + " are more than an array holds; ask for them in several intervals");
        }
        Heap.admit(2L * Double.BYTES * pencil.rows * vectors, "the eigenproblem");
    }

    private Eigenpairs run() {
        begin();
        while (!advance()) {
            if (fruitless > MOST_FRUITLESS) {
                throw failure("some eigenpairs that the inertia counts did not reach the tolerance");
            }
        }
        List<Pair> chosen = new ArrayList<>(chosen());
        chosen.sort(Comparator.comparingDouble(Pair::value));
        Log.debug(
                "eigenpairs: %d of %d found, by %d factorizations and %d restarts",
                chosen.size(), locked.pairs.size(), operator.factorizations, lanczos.restarts);
        operator.close(); // The vectors may need the factor's memory.
        Eigenpairs result = new Eigenpairs(
                chosen.stream().mapToDouble(Pair::value).toArray(),
                locked.vectors(chosen),
                chosen.stream().mapToDouble(Pair::backwardError).max().orElse(0));
        pencil.progress.accept(1);
        return result;
    }

    private InaccurateSolutionException failure(String cause) {
        return new InaccurateSolutionException(
                cause + "; " + locked.pairs.size() + " were found with " + operator.factorizations + " shifts",
                locked.nearestMiss);
    }

    private void begin() {
        bottom = request.low();
        if (request.buckling()) {
            requireDefiniteStiffness();
            next = 0;
        } else if (request.centre() == Double.NEGATIVE_INFINITY) {
            next = bottom = findBottom();
        } else if (request.count() != Request.ALL) {
            next = Math.max(-pencil.infinite, Math.min(pencil.infinite, request.centre()));
        }
    }

    private void requireDefiniteStiffness() {
        if (count(0, 1) != 0 || operator.negative > 0 || operator.isIllConditioned()) {
            throw new IllegalArgumentException(
                    "K is not positive definite, as buckling needs: the structure is free to move, or has buckled already");
        }
    }

    /** A shift below all eigenvalues. The negative pivots that no shift removes, such as those of constraints, belong to none. */
    private double findBottom() {
        double shift = count(-FIRST_SHIFT * pencil.typical, -1);
        int negative = operator.negative;
        if (negative > 0) {
            count(-pencil.infinite, -1);
            for (int least = operator.negative; negative > least; negative = operator.negative) {
                shift = moveTo(Math.max(-pencil.infinite, 100 * shift), -1);
            }
        }
        return shift;
    }

    private double moveTo(double shift, int side) {
        operator.moveTo(shift, side);
        counts.put(operator.shift, request.buckling() && operator.shift < 0 ? -operator.negative : operator.negative);
        return operator.shift + 0.0;
    }

    private double count(double shift, int side) {
        return counted.computeIfAbsent(shift + 0.0, wanted -> moveTo(wanted, side));
    }

    /** The best of the pairs so far, from the centre outwards. */
    private List<Pair> chosen() {
        return locked.pairs.stream()
                .filter(pair -> pair.value() + counts.reach(pair) >= request.low()
                        && pair.value() - counts.reach(pair) <= request.high())
                .sorted(Comparator.comparingDouble(pair -> request.rank(pair.value())))
                .limit(request.count() == Request.ALL ? Long.MAX_VALUE : request.count())
                .toList();
    }

    /** Takes one more shift, or tells that none is needed. */
    private boolean advance() {
        List<Gap> gaps = counts.gaps();
        if (gaps.stream().anyMatch(gap -> gap.missing() < 0)) {
            if (!counts.doubt()) {
                throw failure(
                        "the inertia counts fewer eigenvalues than there are pairs, as if K and M had a null vector in common");
            }
            return false;
        }
        List<Pair> chosen = chosen();
        boolean hasEnough = chosen.size() >= request.count();
        End low = hasEnough ? lowEnd(chosen) : new End(bottom, -1);
        End high = hasEnough ? highEnd(chosen) : new End(request.high(), 1);
        double from = counted.getOrDefault(low.shift, low.shift);
        double to = counted.getOrDefault(high.shift, high.shift);
        List<Gap> touched =
                gaps.stream().filter(gap -> gap.high() > from && gap.low() < to).toList();
        Optional<Gap> nearest = touched.stream()
                .filter(gap -> gap.missing() > 0 && gap.low() >= from && gap.high() <= to)
                .min(Comparator.comparingDouble(this::rank));
        boolean reachesLow =
                touched.stream().anyMatch(gap -> gap.low() == from || (gap.low() < from && gap.missing() == 0));
        boolean reachesHigh =
                touched.stream().anyMatch(gap -> gap.high() == to || (gap.high() > to && gap.missing() == 0));
        if (nearest.isPresent()) {
            fill(nearest.get(), chosen);
        } else if (!hasEnough) {
            extend(request.count() - chosen.size());
        } else if (from >= to || (reachesLow && reachesHigh)) {
            return true;
        } else {
            recount(reachesHigh || (!reachesLow && counted.containsKey(high.shift)) ? low : high);
        }
        return false;
    }

    /** An end of the stretch that must be complete, and the side to which it gives way if it has no factor. */
    private record End(double shift, int side) {
        End {
            shift += 0.0;
        }
    }

    /** A count that gave way may have come too near to another eigenvalue. */
    private void recount(End end) {
        if (counted.containsKey(end.shift) && !counts.doubt()) {
            throw failure("no count of the eigenvalues near " + end.shift + " can be trusted");
        }
        count(end.shift, end.side);
    }

    private End lowEnd(List<Pair> chosen) {
        if (request.ascends()) {
            return new End(counts.clear(bottom, -1), -1);
        }
        Pair last = chosen.get(chosen.size() - 1);
        return new End(
                counts.clear(Math.min(last.value(), 2 * request.centre() - last.value()) + counts.reach(last), 1), 1);
    }

    private End highEnd(List<Pair> chosen) {
        if (request.count() == Request.ALL) {
            return new End(counts.clear(Math.nextUp(request.high()), 1), 1);
        }
        Pair last = chosen.get(chosen.size() - 1);
        return new End(
                counts.clear(Math.max(last.value(), 2 * request.centre() - last.value()) - counts.reach(last), -1), -1);
    }

    private double rank(Gap gap) {
        return request.rank(Math.max(gap.low(), Math.min(gap.high(), request.centre())));
    }

    /** The eigenvalues that are missing from a gap are the nearest to its middle. If few of them are wanted, the count there matters most. */
    private void fill(Gap gap, List<Pair> chosen) {
        if (request.count() == Request.ALL) {
            admit(pencil, gap.missing());
        }
        long needed = request.count() == Request.ALL
                ? gap.missing()
                : request.count()
                        - chosen.stream()
                                .filter(pair -> request.rank(pair.value()) < rank(gap))
                                .count();
        int inside = locked.below(gap.high()) - locked.below(gap.low());
        double middle = gap.low() / 2 + gap.high() / 2;
        double shift = shiftIn(gap, middle);
        int found = search(
                shift,
                gap.missing() <= 2 * needed + Basis.WIDTH
                        ? gap.missing()
                        : (int) Math.max(1, Math.min(needed, Basis.WIDTH)));
        if (found > 0 && shift == middle && inside == locked.below(gap.high()) - locked.below(gap.low())) {
            counts.doubt();
        }
    }

    private double shiftIn(Gap gap, double middle) {
        double known = Math.max(
                pencil.typical,
                gap.low() < 0 && gap.high() > 0 ? 0 : Math.min(Math.abs(gap.low()), Math.abs(gap.high())));
        double outer = middle < 0 ? gap.low() : gap.high();
        return Math.abs(outer) > WIDE_RATIO * known
                ? Math.copySign(Math.sqrt(known) * Math.sqrt(Math.abs(outer)), outer)
                : middle;
    }

    /** With no gap known, it follows the last search's lead. Without one, it counts all that there are. */
    private void extend(int needed) {
        if (!Double.isNaN(next) && fruitless < FRUITLESS_BEFORE_CENSUS) {
            search(next, needed);
            return;
        }
        double from = request.ascends() ? count(counts.clear(bottom, -1), -1) : count(-pencil.infinite, -1);
        count(pencil.infinite, 1);
        int missing = counts.gaps().stream()
                .filter(gap -> gap.low() >= from)
                .mapToInt(Gap::missing)
                .sum();
        if (missing >= 0 && missing < needed) {
            throw new IllegalArgumentException("the pencil has " + (request.count() - needed + missing)
                    + (request.buckling() ? " positive" : " finite") + " eigenvalues, and " + request.count()
                    + " were asked for");
        }
        fruitless++;
    }

    /** Returns how many pairs it has found near a shift. */
    private int search(double shift, int needed) {
        moveTo(shift, -1);
        locked.isStuck = fruitless > 1;
        int before = locked.pairs.size();
        int goal = before + Math.min(needed, Lanczos.MOST_WANTED / pencil.parts);
        try {
            Lanczos.Result result;
            int had;
            do {
                had = locked.pairs.size();
                result = lanczos.run(goal - had, this::report);
            } while (!result.isSpent() && locked.pairs.size() > had && locked.pairs.size() < goal);
            next = locked.pairs.size() < goal ? result.next() : result.next() + (result.next() - operator.shift) / 2;
        } catch (InaccurateSolutionException tooNear) {
            next = operator.shift - Math.sqrt(Math.ulp(1.0)) * (pencil.typical + Math.abs(operator.shift));
        }
        fruitless = locked.pairs.size() > before ? 0 : fruitless + 1;
        return locked.pairs.size() - before;
    }

    private void report(double converged) {
        int total = request.count() != Request.ALL
                ? request.count()
                : locked.pairs.size()
                        + counts.gaps().stream().mapToInt(Gap::missing).sum();
        reported = Math.max(
                reported, (1 - PROOF_SHARE) * Math.min(1, (locked.pairs.size() + converged) / Math.max(1, total)));
        pencil.progress.accept(reported);
    }
}
