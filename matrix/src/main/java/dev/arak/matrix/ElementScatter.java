package dev.arak.matrix;

import dev.arak.matrix.internal.InvalidEntryException;
import dev.arak.matrix.internal.Mirror;
import dev.arak.matrix.internal.Triplets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The way from a position back to a caller's entries, for adding elements into the values of a {@link SparseLayout}. Immutable. */
final class ElementScatter {
    private static final int NONE = -1;

    private final Placement placement;
    private final Mirror symmetry;
    private final int base;
    private final boolean holdsBothTriangles;

    /** For each stored entry, one of the caller's that lies there, and one that lies at its mirror image. */
    private final int[] direct;

    private final int[] mirrored;

    ElementScatter(Placement placement, Mirror symmetry, int base, boolean holdsBothTriangles) {
        this.placement = placement;
        this.symmetry = symmetry;
        this.base = base;
        this.holdsBothTriangles = holdsBothTriangles;
        direct = new int[placement.rowIndices().length];
        Arrays.fill(direct, NONE);
        mirrored = symmetry == Mirror.GENERAL ? new int[0] : direct.clone();
        int[] targets = placement.targets();
        for (int entry = 0; entry < targets.length; entry++) {
            if (targets[entry] != Placement.IGNORED) {
                (targets[entry] < 0 ? mirrored : direct)[Triplets.untagged(targets[entry])] = entry;
            }
        }
    }

    void add(
            int[] unknowns,
            double[][] real,
            double @Nullable [][] imaginary,
            double[] realValues,
            double @Nullable [] imaginaryValues) {
        Element.require(unknowns, real, imaginary, symmetry, placement.columnStarts().length - 1, base);
        Coordinates.checkLength(
                "the array of values",
                Math.min(realValues.length, imaginaryValues == null ? realValues.length : imaginaryValues.length),
                placement.targets().length);
        scatter(unknowns, real, 0, null);
        scatter(unknowns, real, Element.mirrorOfReal(symmetry), realValues);
        if (imaginary != null) {
            scatter(unknowns, imaginary, Element.mirrorOfImaginary(symmetry), imaginaryValues);
        }
    }

    /** Without values, it only makes sure that every position is there. */
    private void scatter(int[] unknowns, double[][] element, double mirror, double @Nullable [] values) {
        for (int i = 0; i < unknowns.length; i++) {
            for (int j = 0; unknowns[i] >= base && j < Element.columns(unknowns, i, symmetry); j++) {
                int at = unknowns[j] < base
                        ? NONE
                        : find(Element.row(unknowns, i, j, symmetry), Element.column(unknowns, i, j, symmetry));
                if (at != NONE && values != null) {
                    double value = Element.folded(unknowns, i, j, element[i][j], mirror);
                    if (direct[at] != NONE) {
                        values[direct[at]] += value;
                    }
                    if (mirror != 0 && mirrored[at] != NONE) {
                        values[mirrored[at]] += mirror * value;
                    }
                }
            }
        }
    }

    private int find(int row, int column) {
        int[] starts = placement.columnStarts();
        int at = Arrays.binarySearch(
                placement.rowIndices(), starts[column - base], starts[column - base + 1], row - base);
        if (at < 0 || (holdsBothTriangles && row != column && (direct[at] == NONE || mirrored[at] == NONE))) {
            throw new InvalidEntryException(row, column, "of an element has no place in the layout").plain();
        }
        return at;
    }
}
