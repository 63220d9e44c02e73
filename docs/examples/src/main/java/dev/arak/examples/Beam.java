package dev.arak.examples;

import dev.arak.Arak;
import dev.arak.Eigenpairs;
import dev.arak.Factorization;
import dev.arak.Options;
import dev.arak.Transpose;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;

/** A beam on two pins, with a length, a stiffness and a mass of 1: its deflection, its modes, its buckling load and a time history. */
public final class Beam {
    private static final int ELEMENTS = 40;
    private static final double H = 1.0 / ELEMENTS;

    /** Each node has a deflection and a slope, but the two ends have no deflection. */
    private static final int N = 2 * ELEMENTS;

    private static final int MIDDLE = deflection(ELEMENTS / 2);
    private static final int STEPS = 400;

    // The lower triangles of a cubic element's matrices, for slopes times H.
    private static final double[][] BENDING = {{12}, {6, 4}, {-12, -6, 12}, {6, 2, -6, 4}};
    private static final double[][] INERTIA = {{156}, {22, 4}, {54, 13, 156}, {-13, -3, -22, 4}};
    private static final double[][] AXIAL_LOAD = {{36}, {3, 4}, {-36, -3, 36}, {3, -1, -3, 4}};

    private Beam() {}

    public static void main(String[] args) {
        SparseMatrix k = assemble(BENDING, 1 / (H * H * H));
        SparseMatrix m = assemble(INERTIA, H / 420);
        SparseMatrix g = assemble(AXIAL_LOAD, 1 / (30 * H));

        double[] load = new double[N];
        load[MIDDLE] = 1;
        check("deflection under a unit load", Arak.solve(k, load)[MIDDLE], 1.0 / 48);

        int[] pushed = {MIDDLE};
        DenseMatrix side =
                k.prescribedSide(pushed, DenseMatrix.of(1, 1, new double[] {1}), DenseMatrix.of(N, 1, new double[N]));
        check(
                "quarter point, with the middle pushed by 1",
                Arak.solve(k.withPrescribed(pushed), side.realColumn(0))[deflection(ELEMENTS / 4)],
                11.0 / 16);

        Eigenpairs modes = Arak.eigenproblem(k, m, Options.defaults()).lowest(3);
        for (int mode = 1; mode <= 3; mode++) {
            check("circular frequency " + mode, Math.sqrt(modes.values()[mode - 1]), Math.pow(mode * Math.PI, 2));
        }
        check(
                "buckling load",
                Arak.eigenproblem(k, g, Options.defaults()).buckling(1).values()[0],
                Math.PI * Math.PI);

        double[] shape = modes.vectors().realColumn(0);
        check("swing after half a period", release(k, m, shape, 1 / Math.PI)[MIDDLE] / shape[MIDDLE], -1);
    }

    private static int deflection(int node) {
        return node == 0 || node == ELEMENTS ? -1 : 2 * node - 1;
    }

    private static int slope(int node) {
        return Math.min(2 * node, N - 1);
    }

    private static SparseMatrix assemble(double[][] element, double factor) {
        SparseMatrix.Builder sum = SparseMatrix.builder(N, Symmetry.SYMMETRIC);
        for (int e = 0; e < ELEMENTS; e++) {
            sum.addElement(new int[] {deflection(e), slope(e), deflection(e + 1), slope(e + 1)}, element);
        }
        return SparseMatrix.builder(N, Symmetry.SYMMETRIC).build().plus(factor, sum.build());
    }

    /** Free vibration from rest, by the trapezoidal rule. Its steps make no garbage. */
    private static double[] release(SparseMatrix k, SparseMatrix m, double[] shape, double duration) {
        double dt = duration / STEPS;
        double[] u = shape.clone();
        double[] v = new double[N];
        double[] change = new double[N];
        SparseMatrix effective = k.plus(4 / (dt * dt), m);
        try (Factorization f = Arak.analyze(effective).factorize(effective)) {
            for (int step = 0; step < STEPS; step++) {
                k.multiply(-2, u, 0, change);
                m.multiply(4 / dt, v, 1, change);
                f.solve(change, change, Transpose.NONE);
                for (int i = 0; i < N; i++) {
                    u[i] += change[i];
                    v[i] = 2 * change[i] / dt - v[i];
                }
            }
        }
        return u;
    }

    private static void check(String what, double found, double known) {
        System.out.printf("%s: %.6f, and by beam theory %.6f%n", what, found, known);
        if (!(Math.abs(found / known - 1) < 1e-5)) {
            throw new AssertionError(what + " is wrong");
        }
    }
}
