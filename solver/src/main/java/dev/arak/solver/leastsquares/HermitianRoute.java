package dev.arak.solver.leastsquares;

import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.driver.Instance;
import dev.arak.solver.supernodal.plan.Step;
import dev.arak.solver.vectors.Vector;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A Hermitian A itself, which keeps its sparsity and its condition: T is A·S, and the factor that of B = S·A·S, shifted by the rank
 * tolerance. The residual is what lies in A's null space.
 *
 * @param scaledNull B's null space
 * @param ownNull A's
 */
@SuppressWarnings("ArrayRecordComponent")
record HermitianRoute(Instance factor, double[] scales, Subspace scaledNull, Subspace ownNull) implements Route {
    /** The lower triangle of B + shift·I. */
    static SparseMatrix shifted(Rectangle b, double shift) {
        return AugmentedRoute.lowerTriangle(b.matrix(), b.rows(), 0, column -> shift);
    }

    @Override
    public Step solve(@Nullable Vector f, @Nullable Vector g) {
        Vector side = f != null ? f : Objects.requireNonNull(g).zeros();
        Vector inRange = ownNull.remove(side.copy());
        Vector r = Route.minus(side, inRange);
        if (g != null && g.normInf() > 0) {
            Vector answer = ownNull.remove(pseudoinverse(g).weigh(scales, false));
            r.add(answer);
            Route.minus(inRange, answer);
        }
        return new Step(pseudoinverse(inRange.weigh(scales, false)), () -> r);
    }

    private Vector pseudoinverse(Vector v) {
        return scaledNull.remove(Route.inverse(factor, scaledNull.remove(v)));
    }

    @Override
    public Vector attainable(Vector g) {
        return scaledNull.remove(g);
    }

    /** B has the same singular vectors as its square. */
    @Override
    public List<Vector> filter(List<Vector> block) {
        return Route.inverse(factor, block);
    }

    @Override
    public void close() {
        factor.close();
    }
}
