package dev.arak.kernels;

/** A complex scalar, for the arithmetic that is done once a pivot or once an iteration and not once an entry. */
public record Complex(double re, double im) {
    public static final Complex ZERO = new Complex(0, 0);
    public static final Complex ONE = new Complex(1, 0);

    public Complex plus(Complex other) {
        return new Complex(re + other.re, im + other.im);
    }

    public Complex minus(Complex other) {
        return new Complex(re - other.re, im - other.im);
    }

    public Complex times(Complex other) {
        return new Complex(re * other.re - im * other.im, re * other.im + im * other.re);
    }

    public Complex times(double factor) {
        return new Complex(re * factor, im * factor);
    }

    public Complex over(Complex other) {
        return times(new Complex(reciprocal(other.re, other.im), -reciprocal(/* re= */ other.im, /* im= */ other.re)));
    }

    public Complex conjugate() {
        return new Complex(re, -im);
    }

    /** The real part of 1 / (re + i·im), whose imaginary part is {@code -reciprocal(im, re)}. */
    public static double reciprocal(double re, double im) {
        // Dividing by the larger part first keeps the squares in range.
        double scale = 1 / Math.max(Math.abs(re), Math.abs(im));
        double x = re * scale;
        double y = im * scale;
        return x * (scale / (x * x + y * y));
    }

    public double abs() {
        return im == 0 ? Math.abs(re) : Math.hypot(re, im);
    }
}
