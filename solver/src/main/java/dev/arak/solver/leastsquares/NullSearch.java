package dev.arak.solver.leastsquares;

import dev.arak.InaccurateSolutionException;
import dev.arak.kernels.factor.Sweep;
import dev.arak.scheduler.Runner;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.vectors.Column;
import dev.arak.solver.vectors.Vector;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Subspace iteration for the least singular values of a tall matrix, in all its components at once. */
final class NullSearch {
    private static final int FEWEST_STEPS = 3;
    private static final int MOST_STEPS = 40;

    /** Within so many times the tolerance, a step gains little, and progress must be given more time. */
    private static final int NEAR = 30;

    private static final int STEPS_WHEN_NEAR = 12;

    /** A filter may multiply by far more than the range of doubles leaves above 1. */
    private static final double HEADROOM = 0x1p-400;

    /** The vectors that the matrix shrinks to the tolerance or below. */
    final Subspace found;

    /** About the least singular value beyond those, from above; infinite if there is none. */
    double least = Double.POSITIVE_INFINITY;

    private final Rectangle t;
    private final Components parts;
    private final Route route;
    private final double tolerance;
    private final Loops loops;
    private final SplittableRandom random = new SplittableRandom(0);

    /** For each component, the dimensions that are still to be looked at. */
    private final int[] room;

    /**
     * Finds them.
     *
     * @param absent the columns that the route leaves out
     * @throws InaccurateSolutionException if the iteration does not settle
     */
    NullSearch(Rectangle t, Components parts, BitSet absent, Route route, double tolerance, Loops loops) {
        this.t = t;
        this.parts = parts;
        this.route = route;
        this.tolerance = tolerance;
        this.loops = loops;
        found = new Subspace(parts);
        room = new int[parts.count];
        IntStream.range(0, t.columns())
                .filter(column -> !absent.get(column))
                .forEach(column -> room[parts.of[column]]++);
        for (int width = 1, most;
                (most = IntStream.of(room).max().orElse(0)) > 0;
                width = Math.min(8 * width, Sweep.WIDEST)) {
            search(Math.min(width, most));
        }
    }

    /** An upper bound on the least singular value from two steps, after which one that is 100 times smaller would stand out. */
    static double estimate(Rectangle t, Route route, Loops loops) {
        Vector x = Basis.random(t.columns(), t.isComplex(), loops, new SplittableRandom(0));
        for (int step = 0; step < 2; step++) {
            x = route.filter(List.of(x.scale(HEADROOM))).get(0);
            x.scale(1 / Column.unitFor(x.normInf()));
        }
        double length = x.norm2();
        return length == 0
                ? Double.POSITIVE_INFINITY
                : Double.isFinite(length) ? t.times(x).norm2() / length : 0;
    }

    /** One block of vectors. A component is done with the first of them that is not null. */
    private void search(int width) {
        Heap.admit(3L * Double.BYTES * width * t.columns() * (t.isComplex() ? 2 : 1), "the null space");
        int[] open =
                IntStream.range(0, parts.count).filter(part -> room[part] > 0).toArray();
        List<Vector> block = Stream.generate(() -> Basis.random(t.columns(), t.isComplex(), loops, random))
                .limit(width)
                .toList();
        double[][] sizes = new double[width][parts.count];
        for (int step = 1; ; step++) {
            Runner.checkCancelled();
            block = orthonormal(
                    route.filter(block.stream().map(x -> x.scale(HEADROOM)).toList()), open);
            double[][] before = sizes;
            sizes = block.stream().map(x -> parts.lengths(t.times(x))).toArray(double[][]::new);
            if (step >= FEWEST_STEPS
                    && haveSettled(before, sizes, open, step < STEPS_WHEN_NEAR ? NEAR * tolerance : 0)) {
                break;
            }
            if (step == MOST_STEPS) {
                throw new InaccurateSolutionException(
                        "the search for the null space does not converge", Double.POSITIVE_INFINITY);
            }
        }
        for (int part : open) {
            for (int k = 0; k < width && room[part] > 0; k++) {
                if (sizes[k][part] > tolerance) {
                    least = Math.min(least, sizes[k][part]);
                    room[part] = 0;
                } else {
                    found.in(part).add(found.in(part).local(block.get(k)));
                    room[part]--;
                }
            }
        }
    }

    private List<Vector> orthonormal(List<Vector> block, int[] open) {
        List<Vector> result = block.stream().map(Vector::zeros).toList();
        for (int part : open) {
            Basis known = found.in(part);
            Basis both = new Basis(known.columns);
            both.vectors.addAll(known.vectors);
            for (int k = 0; k < Math.min(block.size(), room[part]); k++) {
                Vector x = both.remove(both.local(block.get(k)));
                // A vector may lie wholly in the span of the others, and zero is no null vector.
                both.put(
                        both.add(x.normInf() == 0 ? Basis.random(x.re.length, t.isComplex(), loops, random) : x),
                        result.get(k));
            }
        }
        return result;
    }

    /** Whether in each component the null vectors, and the first other one, have stopped shrinking. NaN never has. */
    private boolean haveSettled(double[][] before, double[][] sizes, int[] open, double near) {
        for (int part : open) {
            for (int k = 0; k < Math.min(sizes.length, room[part]); k++) {
                double size = sizes[k][part];
                if (!(2 * size >= before[k][part] || size <= Math.ulp(1.0)) || (size > tolerance && size <= near)) {
                    return false;
                }
                if (size > tolerance) {
                    break;
                }
            }
        }
        return true;
    }
}
