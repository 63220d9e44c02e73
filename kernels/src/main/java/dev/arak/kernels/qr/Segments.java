package dev.arak.kernels.qr;

import dev.arak.kernels.Complex;
import java.util.Arrays;

/** Real or complex vectors of different lengths, end to end, with the two loops that a solve needs of them. */
final class Segments {
    private static final double[] NONE = {};

    final boolean complex;
    double[] re;
    double[] im;

    Segments(int capacity, boolean complex) {
        this.complex = complex;
        re = new double[capacity];
        im = complex ? new double[capacity] : NONE;
    }

    void resize(int capacity) {
        if (capacity != re.length) {
            re = Arrays.copyOf(re, capacity);
            im = complex ? Arrays.copyOf(im, capacity) : NONE;
        }
    }

    Complex get(int at) {
        return new Complex(re[at], complex ? im[at] : 0);
    }

    /** Σ s·x, with the imaginary parts of s times the sign. */
    Complex dot(int at, int sign, Segments x, int from, int length) {
        double real = dot(re, at, x.re, from, length);
        return complex
                ? new Complex(
                        real - sign * dot(im, at, x.im, from, length),
                        dot(re, at, x.im, from, length) + sign * dot(im, at, x.re, from, length))
                : new Complex(real, 0);
    }

    /** x −= factor·s, likewise. */
    void subtract(int at, int sign, Complex factor, Segments x, int from, int length) {
        subtract(re, at, factor.re(), x.re, from, length);
        if (complex) {
            subtract(im, at, -sign * factor.im(), x.re, from, length);
            subtract(re, at, factor.im(), x.im, from, length);
            subtract(im, at, sign * factor.re(), x.im, from, length);
        }
    }

    void set(int at, double real, double imaginary) {
        re[at] = real;
        if (complex) {
            im[at] = imaginary;
        }
    }

    void swap(int one, int other) {
        Complex first = get(one);
        set(one, re[other], complex ? im[other] : 0);
        set(other, first.re(), first.im());
    }

    /** Takes the entries of a vector at the given indices. */
    void gather(int[] indices, int count, double[] real, double[] imaginary) {
        for (int k = 0; k < count; k++) {
            set(k, real[indices[k]], complex ? imaginary[indices[k]] : 0);
        }
    }

    void scatter(int[] indices, int count, double[] real, double[] imaginary) {
        for (int k = 0; k < count; k++) {
            real[indices[k]] = re[k];
            if (complex) {
                imaginary[indices[k]] = im[k];
            }
        }
    }

    private static double dot(double[] a, int at, double[] x, int from, int length) {
        // Four sums, so that no addition waits for the one before.
        double s0 = 0;
        double s1 = 0;
        double s2 = 0;
        double s3 = 0;
        int k = 0;
        for (; k + 3 < length; k += 4) {
            s0 += a[at + k] * x[from + k];
            s1 += a[at + k + 1] * x[from + k + 1];
            s2 += a[at + k + 2] * x[from + k + 2];
            s3 += a[at + k + 3] * x[from + k + 3];
        }
        for (; k < length; k++) {
            s0 += a[at + k] * x[from + k];
        }
        return (s0 + s1) + (s2 + s3);
    }

    private static void subtract(double[] a, int at, double factor, double[] x, int from, int length) {
        for (int k = 0; k < length; k++) {
            x[from + k] -= factor * a[at + k];
        }
    }
}
