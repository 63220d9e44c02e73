package dev.arak;

import dev.arak.solver.eigen.Pencil;
import dev.arak.solver.eigen.Request;
import dev.arak.solver.eigen.Slicing;
import dev.arak.solver.memory.Heap;

/**
 * K·x = λ·M·x, for real symmetric or Hermitian matrices. Each call holds every pair to a backward error of 100 times the
 * {@linkplain Options.Builder#tolerance tolerance}, and shows by inertia counts that it has missed no eigenvalue; otherwise it throws an
 * {@link InaccurateSolutionException}. Of eigenvalues that only rounding tells apart, it may return any. Safe to use from many threads.
 */
public final class Eigenproblem {
    private final Pencil pencil;

    Eigenproblem(Pencil pencil) {
        this.pencil = pencil;
    }

    /**
     * Returns the lowest eigenvalues, with their vectors. K may be singular or indefinite, and M singular.
     *
     * @throws IllegalArgumentException if M is not positive semidefinite, or there are fewer finite eigenvalues
     */
    public Eigenpairs lowest(int count) {
        return solve(Request.lowest(count));
    }

    /** Like {@link #lowest}, for those that lie nearest to a shift, which may be one of them. */
    public Eigenpairs nearest(int count, double shift) {
        return solve(Request.nearest(count, shift));
    }

    /** Like {@link #lowest}, for all in an interval. One that lies on an end but for rounding may be left out. */
    public Eigenpairs between(double low, double high) {
        return solve(Request.between(low, high));
    }

    /**
     * Returns the lowest positive eigenvalues, where the second matrix is a geometric stiffness G, which may be indefinite. They are the factors
     * on the load at which K − λ·G becomes singular.
     *
     * @throws IllegalArgumentException if K is not positive definite, or there are fewer positive eigenvalues
     */
    public Eigenpairs buckling(int count) {
        return solve(Request.buckling(count));
    }

    private Eigenpairs solve(Request request) {
        return Heap.guard(() -> Slicing.solve(pencil, request));
    }
}
