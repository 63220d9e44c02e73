package dev.arak.solver.refine;

import dev.arak.kernels.Complex;
import dev.arak.kernels.EntrySink;
import dev.arak.solver.vectors.SparseVector;

/** u·vᴴ */
public record OuterProduct(SparseVector u, SparseVector v) {
    public long entries() {
        return (long) u.size() * v.size();
    }

    public boolean isComplex() {
        return u.isComplex() || v.isComplex();
    }

    public void visit(EntrySink sink) {
        for (int j = 0; j < v.size(); j++) {
            for (int i = 0; i < u.size(); i++) {
                Complex entry = u.value(i).times(v.value(j).conjugate());
                sink.accept(u.row(i), v.row(j), entry.re(), entry.im());
            }
        }
    }
}
