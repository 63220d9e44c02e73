package dev.arak.kernels.fp64.inverse;

/**
 * Some consecutive rows of a panel of the inverse, column after column and side after side.
 *
 * @param size the number of columns on each side
 * @param top with {@code height}, counted in reals, of which a complex entry has two
 */
@SuppressWarnings("ArrayRecordComponent")
record Strip(double[] values, int sides, int size, int top, int height) {
    /** Where a column would begin if it had all its rows. */
    int column(int side, int column) {
        return (side % sides * size + column) * height - top;
    }

    boolean has(int row) {
        return row >= top && row < top + height;
    }

    Strip cut(int from, int count) {
        Strip part = new Strip(new double[sides * size * count], sides, size, from, count);
        for (int column = 0; column < sides * size; column++) {
            System.arraycopy(values, column * height + from - top, part.values, column * count, count);
        }
        return part;
    }
}
