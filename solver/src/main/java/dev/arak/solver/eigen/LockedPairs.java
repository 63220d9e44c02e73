package dev.arak.solver.eigen;

import static dev.arak.kernels.band.Basis.WIDTH;

import dev.arak.kernels.band.Basis;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.access.DenseStorage;
import dev.arak.solver.memory.Heap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The eigenpairs that have been found and tested. Their vectors are orthonormal under the metric, and all later ones are kept
 * orthogonal to them. In the real form of a complex pencil each x is followed by i·x.
 */
final class LockedPairs {
    /** A pair's backward error is at most so many times the tolerance of a solve. */
    static final double TOLERANCES = 100;

    /** A pair passes its error on to later ones, so it must do so much better, unless the search is stuck. */
    private static final double FIRST_SHARE = 0.1;

    /** A vector of which a smaller share is new has been found before. */
    private static final double LEAST_NEW_SHARE = 0.1;

    /** A smaller part along a locked vector is left in, since to take it out would bring in that vector's error. */
    private static final double NEGLIGIBLE_COSINE = 1e-11;

    /** @param noise how far rounding errors of one unit in K and M can move the value */
    record Pair(double value, double noise, double backwardError, int column) {}

    final RealForm metric;
    final Basis basis;

    /** By value. */
    final List<Pair> pairs = new ArrayList<>();

    /** The least error of a pair that failed. */
    double nearestMiss = Double.POSITIVE_INFINITY;

    boolean isStuck;

    private final Pencil pencil;
    private final Blocks blocks;

    LockedPairs(Pencil pencil, RealForm metric, Blocks blocks) {
        this.pencil = pencil;
        this.metric = metric;
        this.blocks = blocks;
        basis = new Basis(pencil.rows, pencil.settings.workers());
    }

    int columns() {
        return pairs.size() * pencil.parts;
    }

    void expect(int more) {
        reserve(basis, pencil.rows, columns() + more + WIDTH);
    }

    static void reserve(Basis basis, int rows, int columns) {
        Heap.admit((long) Double.BYTES * rows * Math.max(0, columns - basis.capacity()), "the eigenproblem");
        basis.reserve(columns);
    }

    /**
     * Takes those vectors of the current block that are new and accurate, and leaves all the new ones in it. A complex vector has two lanes, and is in the first.
     *
     * @return the lanes that are left, or 0 if no vector has failed
     */
    int offer(int lanes) {
        int kept = orthonormalize(lanes);
        double[] x = blocks.current;
        pencil.stiffness.multiply(x, blocks.product);
        pencil.mass.multiply(x, blocks.scratch);
        double[] energies = Blocks.dots(x, blocks.product);
        double[] masses = Blocks.dots(x, blocks.scratch);
        double[] values = new double[WIDTH];
        Arrays.setAll(values, lane -> lane < kept ? energies[lane] / masses[lane] : 0);
        Blocks.subtract(values, blocks.scratch, blocks.product);
        double[] residuals = Blocks.dots(blocks.product, blocks.product);
        double[] lengths = Blocks.dots(x, x);
        Arrays.setAll(blocks.scratch, at -> Math.abs(x[at]));
        Terms k = terms(pencil.stiffness);
        Terms m = terms(pencil.mass);
        boolean allPass = true;
        for (int lane = 0; lane < kept; lane += pencil.parts) {
            double size = Math.abs(values[lane]);
            double weight = size + pencil.typical;
            // Held against the norms alone, any vector would pass beside a penalty.
            double scale = Math.min(
                    (pencil.stiffness.norm + size * pencil.mass.norm) * Math.sqrt(lengths[lane]),
                    Math.sqrt(k.squares[lane]) + weight * Math.sqrt(m.squares[lane]));
            double noise = Math.ulp(1.0) * (k.forms[lane] + weight * m.forms[lane]) / Math.abs(masses[lane]);
            allPass &= take(
                    lane,
                    new Pair(
                            values[lane],
                            noise,
                            residuals[lane] == 0 ? 0 : Math.sqrt(residuals[lane]) / scale,
                            columns()));
        }
        return allPass ? 0 : kept;
    }

    /** ‖|A|·|x|‖² and |x|ᵀ·|A|·|x| in each lane. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Terms(double[] squares, double[] forms) {}

    private Terms terms(RealForm a) {
        a.multiplyModuli(blocks.scratch, blocks.product);
        return new Terms(Blocks.dots(blocks.product, blocks.product), Blocks.dots(blocks.scratch, blocks.product));
    }

    private boolean take(int lane, Pair pair) {
        if (!(pair.backwardError
                        <= (isStuck ? 1 : FIRST_SHARE)
                                * TOLERANCES
                                * pencil.settings.options().tolerance()
                && Math.abs(pair.value) < pencil.infinite)) {
            nearestMiss = pair.backwardError < nearestMiss ? pair.backwardError : nearestMiss;
            return false;
        }
        basis.put(pair.column, blocks.current, lane, pencil.parts);
        pairs.add(below(pair.value), pair);
        return true;
    }

    private int orthonormalize(int lanes) {
        double[] x = blocks.current;
        int size = columns();
        expect(0);
        if (pencil.parts == 2) {
            Blocks.turnIntoOddLanes(x);
        }
        metric.multiply(x, blocks.product);
        basis.put(size, x, 0, lanes);
        double[][] products = basis.project(0, size + lanes, blocks.product);
        double[][] c = Arrays.copyOf(products, size);
        for (double[] row : c) {
            Arrays.setAll(
                    row,
                    lane -> lane < lanes
                                    && row[lane] * row[lane]
                                            > NEGLIGIBLE_COSINE * NEGLIGIBLE_COSINE * products[size + lane][lane]
                            ? row[lane]
                            : 0);
        }
        GramSchmidt pass =
                new GramSchmidt(Arrays.copyOfRange(products, size, size + lanes), c, lane -> LEAST_NEW_SHARE);
        Arrays.fill(x, 0);
        basis.addProduct(0, pass.weightsWithOwn(c), x);
        return pass.kept - pass.kept % pencil.parts;
    }

    /** How many values are less than a bound. */
    int below(double bound) {
        int low = 0;
        for (int high = pairs.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (pairs.get(middle).value < bound) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    DenseMatrix vectors(List<Pair> chosen) {
        int order = pencil.k.rows();
        Heap.admitArray((long) Double.BYTES * pencil.rows * chosen.size(), "the eigenvectors");
        double[][] planes = new double[pencil.parts][order * chosen.size()];
        for (int j = 0; j < chosen.size(); j++) {
            for (int row = 0, column = chosen.get(j).column; row < pencil.rows; row++) {
                planes[row % pencil.parts][j * order + row / pencil.parts] = basis.get(row, column);
            }
        }
        return new DenseStorage(order, chosen.size(), planes[0], pencil.parts == 2 ? planes[1] : null).seal();
    }
}
