package dev.arak.solver.column;

import dev.arak.kernels.Complex;
import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.solver.vectors.Vector;
import java.util.Arrays;

/** Real or complex numbers. All arithmetic here is what {@link RealRefactorization} does too, bit for bit. */
public final class Planes {
    public double[] re;

    /** Empty if the numbers are real. */
    double[] im;

    public final boolean complex;

    public Planes(int length, boolean complex) {
        this.complex = complex;
        re = new double[length];
        im = new double[complex ? length : 0];
    }

    /** On the given arrays. */
    public Planes(double[] re, double[] im) {
        this.re = re;
        this.im = im;
        complex = im.length > 0;
    }

    public void resize(int length) {
        re = Arrays.copyOf(re, length);
        im = complex ? Arrays.copyOf(im, length) : im;
    }

    public double im(int at) {
        return complex ? im[at] : 0;
    }

    Complex get(int at) {
        return new Complex(re[at], im(at));
    }

    public double abs(int at) {
        return complex ? Vector.modulus(re[at], im[at]) : Math.abs(re[at]);
    }

    public void set(int at, double real, double imaginary) {
        re[at] = real;
        if (complex) {
            im[at] = imaginary;
        }
    }

    public void add(int at, double real, double imaginary) {
        re[at] += real;
        if (complex) {
            im[at] += imaginary;
        }
    }

    /** Takes in one of the sums, and leaves a zero there. */
    void absorb(int at, Planes sums, int from) {
        add(at, sums.re[from], sums.im(from));
        sums.set(from, 0, 0);
    }

    void multiply(int at, double real, double imaginary) {
        if (complex) {
            set(at, re[at] * real - im[at] * imaginary, re[at] * imaginary + im[at] * real);
        } else {
            re[at] *= real;
        }
    }

    /** Subtracts one of the other numbers, times a multiplier. */
    public void subtract(int at, Planes other, int from, double real, double imaginary) {
        if (complex) {
            double otherRe = other.re[from];
            double otherIm = other.im[from];
            re[at] -= otherRe * real - otherIm * imaginary;
            im[at] -= otherRe * imaginary + otherIm * real;
        } else {
            re[at] -= other.re[from] * real;
        }
    }

    /** The largest modulus in a range; NaN if there is one. */
    double largest(int from, int to) {
        double largest = 0;
        for (int at = from; at < to; at++) {
            if (!(abs(at) <= largest)) {
                largest = Math.max(largest, abs(at));
            }
        }
        return largest;
    }

    void clear() {
        Arrays.fill(re, 0);
        Arrays.fill(im, 0);
    }

    long bytes() {
        return (long) Double.BYTES * (re.length + im.length);
    }

    void write(Encoder out) {
        out.putArray(re);
        out.putArray(im);
    }

    void read(Decoder in) {
        re = in.getDoubleArray(re.length);
        im = in.getDoubleArray(im.length);
    }
}
