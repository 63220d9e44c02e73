package dev.arak.sequences;

/** A complex number in double-double arithmetic, good to about 31 digits. */
record Wide(Real re, Real im) {
    static final Wide ZERO = of(0);
    static final Wide ONE = of(1);

    /** The unevaluated sum of a double and its rounding error (Dekker). */
    record Real(double high, double low) {
        static final Real ZERO = new Real(0, 0);

        /** Knuth's sum, which loses nothing. */
        static Real sum(double a, double b) {
            double sum = a + b;
            double part = sum - a;
            return new Real(sum, (a - (sum - part)) + (b - part));
        }

        Real plus(Real other) {
            Real highs = sum(high, other.high);
            Real lows = sum(low, other.low);
            Real most = sum(highs.high, highs.low + lows.high);
            return sum(most.high, most.low + lows.low);
        }

        Real times(Real other) {
            double product = high * other.high;
            return sum(product, Math.fma(high, other.high, -product) + (high * other.low + low * other.high));
        }

        Real negated() {
            return new Real(-high, -low);
        }

        /** One step of Newton's method doubles the digits of the quotient of doubles. */
        Real reciprocal() {
            Real guess = new Real(1 / high, 0);
            return guess.plus(guess.times(new Real(1, 0).plus(times(guess).negated())));
        }
    }

    static Wide of(double re) {
        return new Wide(new Real(re, 0), Real.ZERO);
    }

    static Wide of(double re, double im) {
        return new Wide(new Real(re, 0), new Real(im, 0));
    }

    double real() {
        return re.high;
    }

    double imaginary() {
        return im.high;
    }

    boolean isReal() {
        return im.high == 0;
    }

    boolean isZero() {
        return re.high == 0 && im.high == 0;
    }

    double abs() {
        return isReal() ? Math.abs(re.high) : Math.sqrt(re.high * re.high + im.high * im.high);
    }

    Wide plus(Wide other) {
        return new Wide(re.plus(other.re), other.isReal() ? im : im.plus(other.im));
    }

    Wide minus(Wide other) {
        return plus(other.negated());
    }

    Wide times(Wide other) {
        if (isReal() && other.isReal()) {
            return new Wide(re.times(other.re), Real.ZERO);
        }
        return new Wide(
                re.times(other.re).plus(im.times(other.im).negated()),
                re.times(other.im).plus(im.times(other.re)));
    }

    Wide times(double factor) {
        return times(of(factor));
    }

    Wide negated() {
        return new Wide(re.negated(), im.negated());
    }

    Wide conjugate() {
        return new Wide(re, im.negated());
    }

    Wide reciprocal() {
        return conjugate().times(new Wide(times(conjugate()).re.reciprocal(), Real.ZERO));
    }

    /** The number of modulus 1 in this direction. */
    Wide phase() {
        return times(1 / abs());
    }
}
