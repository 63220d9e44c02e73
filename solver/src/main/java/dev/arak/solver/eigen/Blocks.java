package dev.arak.solver.eigen;

import static dev.arak.kernels.band.Basis.WIDTH;

import dev.arak.kernels.band.Basis;
import dev.arak.solver.memory.Heap;

/** The three blocks of vectors that a search works in, as {@link Basis} lays them out. */
final class Blocks {
    /** The vectors at hand. */
    final double[] current;

    /** Any call may overwrite these. */
    final double[] product;

    final double[] scratch;

    Blocks(int rows) {
        Heap.admit(3 * Double.BYTES * Basis.blockLength(rows), "the eigenproblem");
        current = new double[(int) Basis.blockLength(rows)];
        product = new double[current.length];
        scratch = new double[current.length];
    }

    /** The inner product in each lane. */
    static double[] dots(double[] x, double[] y) {
        double[] sums = new double[WIDTH];
        for (int at = 0; at < x.length; at += WIDTH) {
            for (int lane = 0; lane < WIDTH; lane++) {
                sums[lane] += x[at + lane] * y[at + lane];
            }
        }
        return sums;
    }

    /** y −= factor·x, with a factor for each lane. */
    static void subtract(double[] factors, double[] x, double[] y) {
        for (int at = 0; at < x.length; at += WIDTH) {
            for (int lane = 0; lane < WIDTH; lane++) {
                y[at + lane] -= factors[lane] * x[at + lane];
            }
        }
    }

    /** Makes each odd lane of complex vectors i times the lane before it. */
    static void turnIntoOddLanes(double[] x) {
        for (int re = 0; re < x.length; re += 2 * WIDTH) {
            for (int lane = 0; lane < WIDTH; lane += 2) {
                x[re + lane + 1] = -x[re + WIDTH + lane];
                x[re + WIDTH + lane + 1] = x[re + lane];
            }
        }
    }
}
