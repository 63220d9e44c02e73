package dev.arak.solver.leastsquares;

import dev.arak.solver.qr.QrFactor;
import dev.arak.solver.supernodal.plan.Step;
import dev.arak.solver.vectors.Vector;
import java.util.BitSet;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** T = Q·R on the independent columns. With Qᴴ·f = (c, d) and h = R⁻ᴴ·g, x is R⁻¹·(c − h) and r is Q·(h, d). */
@SuppressWarnings("ArrayRecordComponent")
record QrRoute(QrFactor factor, int[] dependent) implements Route {
    static QrRoute of(QrFactor factor, int columns) {
        BitSet rest = new BitSet();
        rest.set(0, columns);
        IntStream.of(factor.order()).forEach(rest::clear);
        return new QrRoute(factor, rest.stream().toArray());
    }

    @Override
    public Step solve(@Nullable Vector f, @Nullable Vector g) {
        Vector h = g == null ? Objects.requireNonNull(f).zeros() : factor.solveAdjoint(g);
        Vector c = f == null ? h.zeros() : factor.reflect(f, true);
        return new Step(factor.solve(Route.minus(c, h)), () -> factor.reflect(factor.replaceUpper(c, h), false));
    }

    @Override
    public boolean isStable() {
        return true;
    }

    @Override
    public Vector attainable(Vector g) {
        IntStream.of(dependent).forEach(g::clear);
        return g;
    }
}
