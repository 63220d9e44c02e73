package dev.arak.solver.leastsquares;

import dev.arak.kernels.Complex;
import dev.arak.solver.driver.Instance;
import dev.arak.solver.vectors.Column;
import dev.arak.solver.vectors.Vector;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One way to solve roughly with a tall T, through some factor. It takes Björck's system, r + T·x = f and Tᴴ·r = g, which gives
 * a least-squares solution x with g = 0, and the shortest r with f = 0.
 */
interface Route extends AutoCloseable {
    /** The residual is computed only if it is asked for, and once. */
    record Step(Vector x, Supplier<Vector> r) {}

    /** A side that is null is zero, and at most one is. Both may be overwritten. */
    Step solve(@Nullable Vector f, @Nullable Vector g);

    /** Takes from g, in place, what no r can account for since T lacks full rank. */
    default Vector attainable(Vector g) {
        return g;
    }

    /** Whether a solution has a small backward error before it is refined. */
    default boolean isStable() {
        return false;
    }

    /** A step of inverse iteration, which may overwrite its vectors: about (TᴴT)⁻¹·x for each, but for a factor. */
    default List<Vector> filter(List<Vector> block) {
        return block.stream().map(x -> solve(null, x).x()).toList();
    }

    @Override
    default void close() {}

    static Vector minus(Vector x, Vector y) {
        return x.add(new Complex(-1, 0), y);
    }

    /** One pass through a factor, in place. */
    static Vector inverse(Instance factor, Vector b) {
        return inverse(factor, List.of(b)).get(0);
    }

    static List<Vector> inverse(Instance factor, List<Vector> block) {
        List<Column> columns = block.stream().map(b -> b.column).toList();
        return factor.whileOpen(made -> {
            made.numeric.solve(columns, () -> columns, false);
            return block;
        });
    }
}
