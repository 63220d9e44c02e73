package dev.arak.solver.eigen;

import static dev.arak.kernels.band.Basis.WIDTH;

import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;

/** Block Lanczos with thick restarts, for the eigenpairs that are nearest to the present shift and not locked yet. */
final class Lanczos {
    /** Beyond so many vectors from one shift, orthogonalizing them costs more than another factorization saves. */
    static final int MOST_WANTED = 128;

    /** It aims at this share of the backward error that a pair is held to. */
    private static final double MARGIN = 0.04;

    /** Bounds on a Ritz pair's error over its value. */
    private static final double LOOSEST = 1e-8;

    private static final double TIGHTEST = 8 * Math.ulp(1.0);

    /** A suggested shift keeps at least this share of its way from the eigenvalue that it goes to. */
    private static final double LEAST_DISTANCE = 1e-3;

    /**
     * @param isSpent whether another shift is cheaper than more steps
     * @param next a little short of the nearest eigenvalue that was not found; NaN if there is no sign of one
     */
    record Result(boolean isSpent, double next) {}

    int restarts;

    private final Pencil pencil;
    private final ShiftInvert operator;
    private final LockedPairs locked;
    private final KrylovBasis krylov;
    private final double floor;

    /** @param floor no eigenvalue below it is wanted */
    Lanczos(Pencil pencil, ShiftInvert operator, LockedPairs locked, Blocks blocks, double floor) {
        this.pencil = pencil;
        this.operator = operator;
        this.locked = locked;
        this.floor = floor;
        krylov = new KrylovBasis(pencil, operator, locked, blocks);
    }

    /** Locks up to so many pairs. The listener hears how many have converged. */
    Result run(int pairs, DoubleConsumer converging) {
        int wanted = pairs * pencil.parts;
        int most = Math.min(pencil.rows, 2 * wanted + 8 * WIDTH);
        locked.expect(wanted);
        krylov.start(most);
        ShiftCosts costs = new ShiftCosts(pencil, operator.outline());
        double sinceLook = 0;
        double sinceGain = 0;
        for (int best = 0; krylov.width > 0; ) {
            krylov.step();
            int vectors = krylov.size + locked.columns();
            sinceLook += costs.step(vectors);
            sinceGain += costs.step(vectors);
            boolean isFull = krylov.size + krylov.width > most;
            if (sinceLook < costs.ritzPairs(krylov.size) && !isFull && krylov.width > 0) {
                continue;
            }
            sinceLook = 0;
            List<RitzPair> all = krylov.ritzPairs();
            double largest = Math.abs(all.get(0).theta());
            List<RitzPair> candidates = all.stream().filter(this::isCandidate).toList();
            List<RitzPair> reachable = candidates.stream()
                    .limit(wanted)
                    .takeWhile(pair -> TIGHTEST * largest <= allowedError(pair))
                    .toList();
            List<RitzPair> converged = reachable.stream()
                    .filter(pair -> pair.error() <= allowedError(pair))
                    .toList();
            converging.accept((double) converged.size() / pencil.parts);
            sinceGain = converged.size() > best ? 0 : sinceGain;
            best = Math.max(best, converged.size());
            boolean isDone = converged.size() == reachable.size()
                    && (reachable.size() == wanted || reachable.size() < candidates.size());
            if (isDone || krylov.width == 0 || sinceGain > costs.newShift(vectors) || (isFull && most == pencil.rows)) {
                return finish(converged, candidates, !isDone && krylov.width > 0);
            }
            if (isFull) {
                restarts++;
                krylov.restart(Stream.concat(candidates.stream(), all.stream().filter(pair -> !isCandidate(pair)))
                        .limit(wanted + (most - wanted) / 3)
                        .toList());
            }
        }
        return new Result(false, Double.NaN);
    }

    private boolean isCandidate(RitzPair pair) {
        double value = operator.shift + 1 / pair.theta();
        return value > floor && Math.abs(value) < pencil.infinite;
    }

    /** The pencil's residual is about the Ritz pair's, times M and over θ². */
    private double allowedError(RitzPair pair) {
        double size = Math.abs(pair.theta());
        double aim = MARGIN * LockedPairs.TOLERANCES * pencil.settings.options().tolerance();
        return size
                * Math.max(
                        TIGHTEST,
                        Math.min(LOOSEST, aim * size * (pencil.typical + Math.abs(operator.shift + 1 / pair.theta()))));
    }

    private Result finish(List<RitzPair> converged, List<RitzPair> candidates, boolean isSpent) {
        int before = locked.pairs.size();
        for (int from = 0, count = WIDTH / pencil.parts; from < converged.size(); from += count) {
            List<RitzPair> some = converged.subList(from, Math.min(converged.size(), from + count));
            krylov.form(some);
            int doubtful = locked.offer(some.size() * pencil.parts);
            if (doubtful > 0) {
                // A solve removes what a singular M has hidden from the orthogonalization.
                operator.apply(doubtful);
                locked.offer(doubtful);
            }
        }
        List<RitzPair> found = locked.pairs.size() > before ? converged : List.of();
        return new Result(
                isSpent,
                candidates.stream()
                        .filter(pair -> !found.contains(pair))
                        .mapToDouble(this::shortOf)
                        .findFirst()
                        .orElse(Double.NaN));
    }

    private double shortOf(RitzPair pair) {
        return operator.shift
                + 1
                        / (pair.theta()
                                + Math.copySign(
                                        Math.max(pair.error(), LEAST_DISTANCE * Math.abs(pair.theta())), pair.theta()));
    }
}
