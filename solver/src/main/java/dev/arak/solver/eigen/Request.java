package dev.arak.solver.eigen;

/**
 * Which eigenvalues are wanted: of those from low to high, the ones nearest to a centre.
 *
 * @param count {@link #ALL} for the whole interval
 * @param buckling whether K is the definite matrix, and not M
 */
public record Request(int count, double centre, double low, double high, boolean buckling) {
    static final int ALL = -1;

    private static final double INFINITY = Double.POSITIVE_INFINITY;

    public static Request lowest(int count) {
        return new Request(checked(count), -INFINITY, -INFINITY, INFINITY, false);
    }

    public static Request nearest(int count, double shift) {
        if (!Double.isFinite(shift)) {
            throw new IllegalArgumentException("the shift must be finite, not " + shift);
        }
        return new Request(checked(count), shift, -INFINITY, INFINITY, false);
    }

    public static Request between(double low, double high) {
        if (!(low <= high && Double.isFinite(high - low))) {
            throw new IllegalArgumentException(
                    "an interval needs finite ends in ascending order, not " + low + " and " + high);
        }
        return new Request(ALL, low, low, high, false);
    }

    public static Request buckling(int count) {
        return new Request(checked(count), 0, 0, INFINITY, true);
    }

    private static int checked(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("the number of eigenvalues must be at least 1, not " + count);
        }
        return count;
    }

    /** Whether the eigenvalues are wanted from the bottom up. */
    boolean ascends() {
        return centre == low;
    }

    /** Rises with the distance from the centre. */
    double rank(double value) {
        return ascends() ? value : Math.abs(value - centre);
    }
}
