package dev.arak.solver.vectors;

import dev.arak.kernels.Complex;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.machine.Operation;
import java.util.Arrays;

/** A real or complex vector. The operands of an operation are of one kind, and its loops follow the execution plans. */
public final class Vector {
    private static final double[] NONE = {};

    public final double[] re;

    /** Empty in a real vector. */
    public final double[] im;

    public final Loops loops;

    /** This vector, as a solve takes it. */
    public final Column column;

    public Vector(double[] re, double[] im, Loops loops) {
        this.re = re;
        this.im = im;
        this.loops = loops;
        column = new Column(re, im, 0, re.length, 1);
    }

    public static Vector real(double[] re, Loops loops) {
        return new Vector(re, NONE, loops);
    }

    public static Vector zeros(int length, boolean complex, Loops loops) {
        return new Vector(new double[length], complex ? new double[length] : NONE, loops);
    }

    public Vector zeros() {
        return zeros(re.length, isComplex(), loops);
    }

    public Vector copy() {
        return new Vector(re.clone(), im.clone(), loops);
    }

    /** A copy of some entries, or with zeros past the end. */
    public Vector range(int from, int to) {
        return new Vector(
                Arrays.copyOfRange(re, from, to), isComplex() ? Arrays.copyOfRange(im, from, to) : NONE, loops);
    }

    public Vector followedBy(Vector other) {
        Vector both = range(0, re.length + other.re.length);
        System.arraycopy(other.re, 0, both.re, re.length, other.re.length);
        System.arraycopy(other.im, 0, both.im, im.length, other.im.length);
        return both;
    }

    public Vector assign(Vector other) {
        System.arraycopy(other.re, 0, re, 0, re.length);
        System.arraycopy(other.im, 0, im, 0, im.length);
        return this;
    }

    /** this += other, on the calling thread. */
    public Vector add(Vector other) {
        for (int i = 0; i < re.length; i++) {
            re[i] += other.re[i];
        }
        for (int i = 0; i < im.length; i++) {
            im[i] += other.im[i];
        }
        return this;
    }

    /** Whether no entry is infinite or NaN. */
    public boolean isFinite() {
        return isFinite(re) && isFinite(im);
    }

    private static boolean isFinite(double[] plane) {
        for (double value : plane) {
            if (!(Math.abs(value) <= Double.MAX_VALUE)) {
                return false;
            }
        }
        return true;
    }

    public boolean isComplex() {
        return im.length > 0;
    }

    public double abs(int i) {
        return isComplex() ? modulus(re[i], im[i]) : Math.abs(re[i]);
    }

    public static double modulus(double re, double im) {
        double square = re * re + im * im;
        return square > 1e-290 && square < 1e290 ? Math.sqrt(square) : Math.hypot(re, im);
    }

    /** The largest modulus; NaN if there is one. */
    public double normInf() {
        return normInf(NONE, false);
    }

    /** The largest modulus after each entry is multiplied, or else divided, by its weight, if there are any. */
    public double normInf(double[] weights, boolean divide) {
        return loops.reduce(Operation.NORM, re.length, Math::max, (from, to) -> {
            double norm = 0;
            for (int i = from; i < to; i++) {
                double abs = weights.length == 0 ? abs(i) : divide ? abs(i) / weights[i] : abs(i) * weights[i];
                // The test is nearly always false, which makes it cheaper than the maximum.
                if (!(abs <= norm)) {
                    norm = Math.max(norm, abs);
                }
            }
            return norm;
        });
    }

    public double norm1() {
        return loops.reduce(Operation.NORM, re.length, Double::sum, (from, to) -> {
            double norm = 0;
            for (int i = from; i < to; i++) {
                norm += abs(i);
            }
            return norm;
        });
    }

    /** For vectors whose entries can be squared. */
    public double norm2() {
        return Math.sqrt(dot(this).re());
    }

    /** thisᴴ·other */
    public Complex dot(Vector other) {
        double real = dot(re, other.re) + dot(im, other.im);
        return new Complex(real, isComplex() ? dot(re, other.im) - dot(im, other.re) : 0);
    }

    private double dot(double[] x, double[] y) {
        return loops.reduce(Operation.DOT, x.length, Double::sum, (from, to) -> {
            double sum = 0;
            for (int i = from; i < to; i++) {
                sum += x[i] * y[i];
            }
            return sum;
        });
    }

    /** this += factor·other */
    public Vector add(Complex factor, Vector other) {
        add(re, factor.re(), other.re);
        add(im, factor.re(), other.im);
        if (isComplex() && factor.im() != 0) {
            add(re, -factor.im(), other.im);
            add(im, factor.im(), other.re);
        }
        return this;
    }

    private void add(double[] y, double factor, double[] x) {
        loops.each(Operation.UPDATE, y.length, y.length, (from, to) -> {
            for (int i = from; i < to; i++) {
                y[i] += factor * x[i];
            }
        });
    }

    public Vector scale(double factor) {
        for (double[] plane : new double[][] {re, im}) {
            loops.each(Operation.UPDATE, plane.length, plane.length, (from, to) -> {
                for (int i = from; i < to; i++) {
                    plane[i] *= factor;
                }
            });
        }
        return this;
    }

    /** Multiplies, or else divides, each entry by its weight. */
    public Vector weigh(double[] weights, boolean divide) {
        for (double[] plane : new double[][] {re, im}) {
            loops.each(Operation.UPDATE, plane.length, plane.length, (from, to) -> {
                for (int i = from; i < to; i++) {
                    plane[i] = divide ? plane[i] / weights[i] : plane[i] * weights[i];
                }
            });
        }
        return this;
    }

    public Vector conjugate() {
        for (int i = 0; i < im.length; i++) {
            im[i] = -im[i];
        }
        return this;
    }

    public void clear(int i) {
        re[i] = 0;
        if (isComplex()) {
            im[i] = 0;
        }
    }
}
