package dev.arak.matrix;

import dev.arak.matrix.internal.Entries;
import dev.arak.matrix.internal.Handover;
import dev.arak.matrix.internal.InvalidEntryException;
import dev.arak.matrix.internal.Share;
import dev.arak.matrix.internal.SparseArrays;
import dev.arak.matrix.internal.Triplets;
import dev.arak.threads.Spans;
import dev.arak.threads.Workers;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where each entry of a caller's arrays lies in a square matrix. It turns values in the caller's own order into a
 * {@link SparseMatrix} in linear time, and all its matrices share one pattern, so one analysis serves them. Immutable.
 *
 * <pre>{@code
 * SparseLayout layout = SparseLayout.ofCompressedRows(n, Symmetry.SYMMETRIC, ia, ja, 1);
 * Analysis analysis = Arak.analyze(layout.matrix(values));
 * Factorization f = analysis.factorize(layout.matrix(newValues));
 * }</pre>
 *
 * <p>Entries may come in any order. Those at one position are summed in the order given, and zeros are kept. An array
 * may be longer than its content, and is neither changed nor retained. Messages count rows and columns from the
 * caller's base.
 *
 * <p>Under a symmetry other than {@code GENERAL}, the positions decide between two readings:
 *
 * <ul>
 *   <li>If no position is given together with its mirror image, each entry stands for both, whichever triangle it is in.
 *   <li>If one is, the arrays hold the <em>whole</em> matrix. Then the triangles are not added up but compared, an
 *       absent entry counts as zero, and values that are not exact mirror images are refused.
 * </ul>
 *
 * <p>Matrices that are assembled from whole elements often differ from their transpose in the last bit. For those, name the
 * triangle to read with {@link #only}.
 */
public final class SparseLayout {

    static {
        Handover.grantLayout(new Handover.Filler() {
            @Override
            public Share share(Object layout, int part, int parts) {
                return ((SparseLayout) layout).share(part, parts);
            }

            @Override
            public void fill(
                    Object layout,
                    double[] real,
                    double @Nullable [] imaginary,
                    SparseArrays matrix,
                    double[] scratch,
                    Share share) {
                ((SparseLayout) layout).fill(real, imaginary, matrix, scratch, share);
            }
        });
    }

    private final Symmetry symmetry;
    private final int base;
    private final int[] columnStarts;
    private final int[] rowIndices;

    /** See {@link Placement#targets()}. */
    private final int[] targets;

    private final boolean holdsBothTriangles;

    /** Whether each stored entry is just one of the caller's, as that is. */
    private final boolean isPermutation;

    /** Made when the first element comes. Threads that race to make it make the same. */
    private @Nullable ElementScatter scatter;

    private SparseLayout(Symmetry symmetry, Coordinates given) {
        this(
                symmetry,
                given.base,
                Placement.of(given, Objects.requireNonNull(symmetry, "symmetry") != Symmetry.GENERAL));
    }

    private SparseLayout(Symmetry symmetry, int base, Placement placement) {
        this.symmetry = symmetry;
        this.base = base;
        columnStarts = placement.columnStarts();
        rowIndices = placement.rowIndices();
        targets = placement.targets();
        holdsBothTriangles = symmetry != Symmetry.GENERAL && placement.reachesAnEntryFromBothSides();
        isPermutation = placement.isPermutation();
    }

    /**
     * Returns the layout of coordinate (COO) arrays: entry k lies in row {@code rows[k]} and column {@code columns[k]}.
     *
     * @param order the number of rows, and of columns
     * @param entries how many elements of the arrays are in use
     * @param base the number of the first row and column, 0 or 1
     * @throws IllegalArgumentException if an array is too short, or an index is outside the matrix
     */
    public static SparseLayout ofTriplets(
            int order, Symmetry symmetry, int[] rows, int[] columns, int entries, int base) {
        return new SparseLayout(symmetry, Coordinates.ofTriplets(order, rows, columns, entries, base));
    }

    /**
     * Returns the layout of compressed sparse columns (CSC).
     *
     * @param order the number of rows, and of columns
     * @param columnStarts the number of each column's first entry, and then the number after the last entry
     * @param rows the row of each entry
     * @param base the number of the first row and of the first entry, 0 or 1
     * @throws IllegalArgumentException if an array is too short, the starts do not rise from the base, or an index is
     *     outside the matrix
     */
    public static SparseLayout ofCompressedColumns(
            int order, Symmetry symmetry, int[] columnStarts, int[] rows, int base) {
        return new SparseLayout(symmetry, Coordinates.ofCompressedColumns(order, columnStarts, rows, base));
    }

    /**
     * Returns the layout of compressed sparse rows (CSR).
     *
     * @param order the number of rows, and of columns
     * @param rowStarts the number of each row's first entry, and then the number after the last entry
     * @param columns the column of each entry
     * @param base the number of the first column and of the first entry, 0 or 1
     * @throws IllegalArgumentException if an array is too short, the starts do not rise from the base, or an index is
     *     outside the matrix
     */
    public static SparseLayout ofCompressedRows(
            int order, Symmetry symmetry, int[] rowStarts, int[] columns, int base) {
        return new SparseLayout(symmetry, Coordinates.ofCompressedRows(order, rowStarts, columns, base));
    }

    /**
     * Returns the layout of the same arrays that reads one triangle, and ignores the entries of the other, whatever their
     * values. It takes as many values as this one.
     *
     * @throws IllegalStateException if the symmetry is {@code GENERAL}
     */
    public SparseLayout only(Triangle triangle) {
        Objects.requireNonNull(triangle, "triangle");
        if (symmetry == Symmetry.GENERAL) {
            throw new IllegalStateException(
                    "one triangle stands for the other only under a symmetry, and this is GENERAL");
        }
        return new SparseLayout(symmetry, base, new Placement(columnStarts, rowIndices, targets).only(triangle));
    }

    /** Returns the number of the caller's entries, duplicates included: that is how many values a matrix takes. */
    public int entries() {
        return targets.length;
    }

    /**
     * Returns the real matrix with these values.
     *
     * @param real a value for each of the caller's entries, in the caller's order
     * @throws IllegalArgumentException if there are too few values, or they are not finite or break the symmetry
     */
    public SparseMatrix matrix(double[] real) {
        return newMatrix(real, null);
    }

    /**
     * Returns the complex matrix with these values.
     *
     * @param real a real part for each of the caller's entries, in the caller's order
     * @param imaginary the imaginary parts, in the same order
     * @throws IllegalArgumentException if there are too few values, or they are not finite or break the symmetry
     */
    public SparseMatrix matrix(double[] real, double[] imaginary) {
        return newMatrix(real, Objects.requireNonNull(imaginary, "imaginary"));
    }

    /**
     * Adds an element matrix into an array of this layout's values, as {@link SparseMatrix.Builder#addElement(int[], double[][])} does into a builder. Unknowns count from the base, and those below it
     * are skipped. Only the first call allocates.
     *
     * @throws IllegalArgumentException if a position is not in the layout, or as the builder does; the values are then untouched
     */
    public void addElement(int[] unknowns, double[][] element, double[] values) {
        scatter().add(unknowns, element, null, values, null);
    }

    /** Like {@link #addElement(int[], double[][], double[])}, for complex values. */
    public void addElement(
            int[] unknowns, double[][] real, double[][] imaginary, double[] realValues, double[] imaginaryValues) {
        scatter()
                .add(
                        unknowns,
                        real,
                        Objects.requireNonNull(imaginary),
                        realValues,
                        Objects.requireNonNull(imaginaryValues));
    }

    private ElementScatter scatter() {
        ElementScatter known = scatter;
        if (known == null) {
            known = scatter = new ElementScatter(
                    new Placement(columnStarts, rowIndices, targets), symmetry.mirror, base, holdsBothTriangles);
        }
        return known;
    }

    @Override
    public String toString() {
        return "SparseLayout[" + order() + " x " + order() + ", " + symmetry + ", " + entries() + " entries]";
    }

    private int order() {
        return columnStarts.length - 1;
    }

    private SparseMatrix newMatrix(double[] real, double @Nullable [] imaginary) {
        int entries = rowIndices.length;
        var arrays = new SparseArrays(
                order(),
                symmetry.mirror,
                columnStarts,
                rowIndices,
                new double[entries],
                imaginary == null ? null : new double[entries]);
        fill(real, imaginary, arrays, new double[holdsBothTriangles ? entries : 0], share(0, 1));
        return new SparseMatrix(arrays);
    }

    private Share share(int part, int parts) {
        if (parts == 1) {
            return new Share(0, order(), new int[] {0, targets.length});
        }
        int from = Workers.firstList(columnStarts, part, parts);
        int to = Workers.firstList(columnStarts, part + 1, parts);
        return new Share(
                from,
                to,
                Spans.where(0, targets.length, entry -> lies(targets[entry], columnStarts[from], columnStarts[to])));
    }

    private static boolean lies(int target, int from, int to) {
        return target != Placement.IGNORED && Triplets.untagged(target) >= from && Triplets.untagged(target) < to;
    }

    private void fill(
            double[] real, double @Nullable [] imaginary, SparseArrays matrix, double[] scratch, Share share) {
        double[] stored = matrix.imaginary();
        gather("real", real, symmetry.mirror.real(1), matrix.real(), scratch, share);
        if (imaginary != null && stored != null) {
            gather("imaginary", imaginary, symmetry.mirror.imaginary(1), stored, scratch, share);
        }
        // Only the diagonal is left to check, and under a symmetry it comes first in its column.
        for (int column = share.fromColumn();
                (symmetry == Symmetry.HERMITIAN || symmetry == Symmetry.SKEW_SYMMETRIC) && column < share.toColumn();
                column++) {
            int first = columnStarts[column];
            if (first < columnStarts[column + 1]) {
                Entries.require(
                        symmetry.mirror,
                        rowIndices[first] + base,
                        column + base,
                        matrix.real()[first],
                        stored == null ? 0 : stored[first]);
            }
        }
    }

    /** Returns whether all values are finite. */
    private boolean permute(double[] values, int start, int end, double[] stored, int from, int to) {
        for (int entry = start; entry < end; entry++) {
            if (!(Math.abs(values[entry]) <= Double.MAX_VALUE)) {
                return false;
            }
            if (targets[entry] >= from && targets[entry] < to) {
                stored[targets[entry]] = values[entry] + 0.0;
            }
        }
        return true;
    }

    /** Sums one part of the caller's values, real or imaginary, into the stored entries. */
    private void gather(String part, double[] values, double mirror, double[] stored, double[] scratch, Share share) {
        if (values.length < targets.length) {
            Coordinates.checkLength("the array of " + part + " values", values.length, targets.length);
        }
        int from = columnStarts[share.fromColumn()];
        int to = columnStarts[share.toColumn()];
        int[] spans = share.spans();
        boolean permuted = isPermutation;
        for (int span = 0; permuted && span < spans.length; span += 2) {
            permuted = permute(values, spans[span], spans[span + 1], stored, from, to);
        }
        if (permuted) {
            return;
        }
        double[] fromAbove = holdsBothTriangles ? scratch : stored;
        Arrays.fill(stored, from, to, 0);
        Arrays.fill(fromAbove, from, to, 0);
        for (int span = 0; span < spans.length; span += 2) {
            sum(part, values, spans[span], spans[span + 1], mirror, stored, fromAbove, from, to);
        }
        if (holdsBothTriangles) {
            compareTriangles(part, stored, fromAbove, mirror, share);
        }
    }

    private void sum(
            String part,
            double[] values,
            int start,
            int end,
            double mirror,
            double[] stored,
            double[] fromAbove,
            int from,
            int to) {
        for (int entry = start; entry < end; entry++) {
            int target = targets[entry];
            if (!lies(target, from, to)) {
                continue;
            }
            double value = values[entry];
            double[] sums = target < 0 ? fromAbove : stored;
            int at = Triplets.untagged(target);
            sums[at] += target < 0 ? mirror * value : value;
            if (!Double.isFinite(sums[at])) {
                throw refusal(
                        target,
                        Double.isFinite(value)
                                ? "is given more than once, and the sum overflows"
                                : "has " + value + " at index " + entry + " of the " + part
                                        + " values, but every value must be finite");
            }
        }
    }

    private void compareTriangles(String part, double[] fromBelow, double[] fromAbove, double mirror, Share share) {
        for (int column = share.fromColumn(); column < share.toColumn(); column++) {
            for (int at = columnStarts[column]; at < columnStarts[column + 1]; at++) {
                if (rowIndices[at] != column && fromBelow[at] != fromAbove[at]) {
                    throw refusal(
                            at,
                            "has the " + part + " value " + fromBelow[at] + " opposite "
                                    + (mirror * fromAbove[at] + 0.0) + ", so the matrix is not " + symmetry
                                    + "; if rounding is the cause, read one triangle with only(Triangle.LOWER)");
                }
            }
        }
    }

    /** Names a position as the caller does: from the base, and before any mirroring. */
    private IllegalArgumentException refusal(int target, String fault) {
        int at = Triplets.untagged(target);
        int column = 0;
        while (columnStarts[column + 1] <= at) {
            column++;
        }
        return (target < 0
                        ? new InvalidEntryException(column + base, rowIndices[at] + base, fault)
                        : new InvalidEntryException(rowIndices[at] + base, column + base, fault))
                .plain();
    }
}
