package dev.arak;

/**
 * How roughly a factor is held, beyond the precision that the caller wants of the answer.
 *
 * @param mixed whether it is in single precision, for answers in double
 * @param lowRank the tolerance of its compression, or zero
 * @param attempt how many rougher factors have failed before it
 */
record Approximation(boolean mixed, double lowRank, int attempt) {
    private static final double TIGHTENING = 1e-3;

    /** Below this tolerance, single precision would be the larger error. */
    private static final double FINEST_IN_SINGLE = 1e-6;

    static Approximation first(Options options) {
        return new Approximation(options.precision == Precision.MIXED, options.lowRank, 0);
    }

    boolean isExact() {
        return !mixed && lowRank == 0;
    }

    /**
     * What to try when this has failed. The third is exact, which bounds the time that is lost.
     *
     * @param compressed false if compression cannot be to blame
     */
    Approximation tighter(boolean compressed) {
        double tolerance = attempt == 0 && compressed ? lowRank * TIGHTENING : 0;
        return new Approximation(mixed && tolerance >= FINEST_IN_SINGLE, tolerance, attempt + 1);
    }
}
