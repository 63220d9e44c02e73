package dev.arak.solver.numeric;

import dev.arak.kernels.Complex;

/** A real or complex vector. The operands of an operation are of one kind. */
public final class Vector {
    private static final double[] NONE = {};

    public final double[] re;

    /** Empty in a real vector. */
    public final double[] im;

    public Vector(double[] re, double[] im) {
        this.re = re;
        this.im = im;
    }

    public static Vector real(double[] re) {
        return new Vector(re, NONE);
    }

    public static Vector zeros(int length, boolean complex) {
        return new Vector(new double[length], complex ? new double[length] : NONE);
    }

    Vector zeros() {
        return zeros(re.length, isComplex());
    }

    Vector copy() {
        return new Vector(re.clone(), im.clone());
    }

    boolean isComplex() {
        return im.length > 0;
    }

    double abs(int i) {
        return isComplex() ? modulus(re[i], im[i]) : Math.abs(re[i]);
    }

    static double modulus(double re, double im) {
        double square = re * re + im * im;
        return square > 1e-290 && square < 1e290 ? Math.sqrt(square) : Math.hypot(re, im);
    }

    /** The largest modulus; NaN if there is one. */
    double normInf() {
        double norm = 0;
        for (int i = 0; i < re.length; i++) {
            norm = Math.max(norm, abs(i));
        }
        return norm;
    }

    /** The largest modulus after each entry is multiplied, or else divided, by its weight. */
    double normInf(double[] weights, boolean divide) {
        double norm = 0;
        for (int i = 0; i < re.length; i++) {
            norm = Math.max(norm, divide ? abs(i) / weights[i] : abs(i) * weights[i]);
        }
        return norm;
    }

    double norm1() {
        double norm = 0;
        for (int i = 0; i < re.length; i++) {
            norm += abs(i);
        }
        return norm;
    }

    /** For vectors whose entries can be squared. */
    double norm2() {
        return Math.sqrt(dot(this).re());
    }

    /** thisᴴ·other */
    Complex dot(Vector other) {
        double real = dot(re, other.re) + dot(im, other.im);
        return new Complex(real, isComplex() ? dot(re, other.im) - dot(im, other.re) : 0);
    }

    private static double dot(double[] x, double[] y) {
        double sum = 0;
        for (int i = 0; i < x.length; i++) {
            sum += x[i] * y[i];
        }
        return sum;
    }

    /** this += factor·other */
    Vector add(Complex factor, Vector other) {
        add(re, factor.re(), other.re);
        add(im, factor.re(), other.im);
        if (isComplex() && factor.im() != 0) {
            add(re, -factor.im(), other.im);
            add(im, factor.im(), other.re);
        }
        return this;
    }

    private static void add(double[] y, double factor, double[] x) {
        for (int i = 0; i < y.length; i++) {
            y[i] += factor * x[i];
        }
    }

    Vector scale(double factor) {
        for (int i = 0; i < re.length; i++) {
            re[i] *= factor;
        }
        for (int i = 0; i < im.length; i++) {
            im[i] *= factor;
        }
        return this;
    }

    /** Multiplies, or else divides, each entry by its weight. */
    Vector weigh(double[] weights, boolean divide) {
        for (double[] plane : new double[][] {re, im}) {
            for (int i = 0; i < plane.length; i++) {
                plane[i] = divide ? plane[i] / weights[i] : plane[i] * weights[i];
            }
        }
        return this;
    }

    public Vector conjugate() {
        for (int i = 0; i < im.length; i++) {
            im[i] = -im[i];
        }
        return this;
    }
}
