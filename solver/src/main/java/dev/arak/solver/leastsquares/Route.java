package dev.arak.solver.leastsquares;

import dev.arak.kernels.Complex;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.driver.Instance;
import dev.arak.solver.vectors.Column;
import dev.arak.solver.vectors.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * One way to solve roughly with a tall T, through the factor of a matrix that a shift keeps nonsingular. It damps the singular values below {@link #blind}, and iteration finds the others in full.
 */
abstract sealed class Route implements AutoCloseable {
    final Rectangle t;
    final double blind;
    final Instance factor;

    private Route(Rectangle t, double blind, Instance factor) {
        this.t = t;
        this.blind = blind;
        this.factor = factor;
    }

    /** A correction of the two unknowns of r + T·x = f and Tᴴ·r = g. */
    record Step(Vector r, Vector x) {}

    /** For each column of f, with the same of g. Both may be overwritten. */
    abstract List<Step> solve(List<Vector> f, List<Vector> g, Basis nullSpace);

    /**
     * A step of inverse iteration, which may overwrite the vectors and their images under T. Where the factor's rounding would
     * limit a null vector's accuracy, the route subtracts a correction instead, whose fixed point is exact.
     */
    List<Vector> filter(List<Vector> x, List<Vector> images) {
        return solveInPlace(x);
    }

    final List<Vector> solveInPlace(List<Vector> b) {
        List<Column> columns = b.stream().map(vector -> vector.column).toList();
        return factor.whileOpen(made -> {
            made.numeric.solve(columns, () -> columns, false);
            return b;
        });
    }

    static Vector minus(Vector x, Vector y) {
        return x.add(new Complex(-1, 0), y);
    }

    @Override
    public void close() {
        factor.close();
    }

    /** A Hermitian T itself, which keeps its sparsity and its condition. The residual is what lies in the null space. */
    static final class Shifted extends Route {
        Shifted(Rectangle t, double shift, Function<SparseMatrix, Instance> factorizer) {
            super(t, shift, factorizer.apply(StandIns.shifted(t, shift)));
        }

        @Override
        List<Step> solve(List<Vector> f, List<Vector> g, Basis nullSpace) {
            List<Vector> x = solveInPlace(
                    f.stream().map(side -> nullSpace.remove(side.copy())).toList());
            return IntStream.range(0, x.size())
                    .mapToObj(k ->
                            new Step(minus(f.get(k), nullSpace.remove(f.get(k).copy())), x.get(k)))
                    .toList();
        }
    }

    /** The normal equations. */
    static final class Normal extends Route {
        Normal(Rectangle t, double blind, Function<SparseMatrix, Instance> factorizer) {
            super(t, blind, factorizer.apply(StandIns.normal(t, blind * blind)));
        }

        @Override
        List<Vector> filter(List<Vector> x, List<Vector> images) {
            boolean[] corrects = new boolean[x.size()];
            List<Vector> sides = new ArrayList<>();
            for (int k = 0; k < x.size(); k++) {
                corrects[k] = images.get(k).norm2() < blind;
                sides.add(corrects[k] ? t.adjointTimes(images.get(k)) : x.get(k));
            }
            solveInPlace(sides);
            return IntStream.range(0, x.size())
                    .mapToObj(k -> corrects[k] ? minus(x.get(k), sides.get(k)) : sides.get(k))
                    .toList();
        }

        @Override
        List<Step> solve(List<Vector> f, List<Vector> g, Basis nullSpace) {
            List<Vector> x = solveInPlace(IntStream.range(0, f.size())
                    .mapToObj(k -> nullSpace.remove(minus(t.adjointTimes(f.get(k)), g.get(k))))
                    .toList());
            return IntStream.range(0, x.size())
                    .mapToObj(k -> new Step(minus(f.get(k), t.times(x.get(k))), x.get(k)))
                    .toList();
        }
    }

    /** The augmented system. With a scale near T's least singular value, it is as well conditioned as T. */
    static final class Augmented extends Route {
        private final double scale;

        Augmented(Rectangle t, double scale, double shift, Function<SparseMatrix, Instance> factorizer) {
            super(t, Math.sqrt(scale * shift), factorizer.apply(StandIns.augmented(t, scale, shift)));
            this.scale = scale;
        }

        @Override
        List<Vector> filter(List<Vector> x, List<Vector> images) {
            return solve(images.stream().map(Vector::zeros).toList(), x, new Basis()).stream()
                    .map(Step::x)
                    .toList();
        }

        @Override
        List<Step> solve(List<Vector> f, List<Vector> g, Basis nullSpace) {
            return solveInPlace(IntStream.range(0, f.size())
                            .mapToObj(k -> f.get(k)
                                    .followedBy(nullSpace.remove(g.get(k)).scale(1 / scale)))
                            .toList())
                    .stream()
                    .map(both -> new Step(both.range(0, t.rows()).scale(scale), both.range(t.rows(), both.re.length)))
                    .toList();
        }
    }
}
