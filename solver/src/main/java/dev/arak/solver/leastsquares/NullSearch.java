package dev.arak.solver.leastsquares;

import dev.arak.kernels.factor.Sweep;
import dev.arak.scheduler.Runner;
import dev.arak.solver.engine.Refusals;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.vectors.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What subspace iteration finds of a tall matrix's least singular values.
 *
 * @param basis of the vectors that the matrix shrinks to the tolerance or below
 * @param least about the least singular value beyond those, from above; infinite if there is none
 */
record NullSearch(Basis basis, double least) {
    private static final int FEWEST_STEPS = 3;
    private static final int MOST_STEPS = 40;

    /** Within so many times the route's blind spot, a step gains little, and progress must be given more time. */
    private static final int NEAR = 30;

    private static final int STEPS_WHEN_NEAR = 12;

    static NullSearch of(Route route, double tolerance, Loops loops) {
        Basis found = new Basis();
        SplittableRandom random = new SplittableRandom(0);
        for (int width = 1; found.size() < route.t.columns(); width = Math.min(8 * width, Sweep.WIDEST)) {
            List<Vector> block = Stream.generate(() ->
                            Basis.random(route.t.columns(), route.t.matrix().isComplex(), loops, random))
                    .limit(Math.min(width, route.t.columns() - found.size()))
                    .toList();
            double[] sizes = iterate(route, block, found, tolerance);
            for (int k = 0; k < sizes.length; k++) {
                if (sizes[k] > tolerance) {
                    return new NullSearch(found, sizes[k]);
                }
                found.add(block.get(k));
            }
        }
        return new NullSearch(found, Double.POSITIVE_INFINITY);
    }

    /** Returns ‖T·x‖ for each vector, once the null ones and the first other one have stopped shrinking. */
    private static double[] iterate(Route route, List<Vector> block, Basis found, double tolerance) {
        double[] before = new double[block.size()];
        for (int step = 0; ; step++) {
            Runner.checkCancelled();
            Basis own = new Basis();
            block.forEach(x -> own.add(found.remove(own.remove(found.remove(x)))));
            List<Vector> images = block.stream().map(route.t::times).toList();
            double[] sizes = images.stream().mapToDouble(Vector::norm2).toArray();
            if (!Arrays.stream(sizes).allMatch(Double::isFinite)) {
                throw Refusals.overflow("the search for the null space");
            }
            if (step == MOST_STEPS
                    || (step >= FEWEST_STEPS
                            && hasSettled(before, sizes, tolerance, step < STEPS_WHEN_NEAR ? NEAR * route.blind : 0))) {
                return sizes;
            }
            List<Vector> filtered = route.filter(block, images);
            IntStream.range(0, block.size()).forEach(k -> block.get(k).assign(filtered.get(k)));
            before = sizes;
        }
    }

    private static boolean hasSettled(double[] before, double[] sizes, double tolerance, double near) {
        for (int k = 0; k < sizes.length; k++) {
            if (2 * sizes[k] < before[k]) {
                return false;
            }
            if (sizes[k] > tolerance) {
                return sizes[k] > near;
            }
        }
        return true;
    }
}
