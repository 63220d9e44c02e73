package dev.arak.matrix;

import dev.arak.matrix.internal.Entries;
import dev.arak.matrix.internal.Mirror;
import org.jspecify.annotations.Nullable;

/** The rules for an element matrix, whose entry [i][j] belongs to the unknowns i and j of a list. */
final class Element {
    private Element() {}

    /** Refuses an element before any of it has been added. An unknown below the base is skipped, and its values are not read. */
    static void require(
            int[] unknowns, double[][] real, double @Nullable [][] imaginary, Mirror symmetry, int order, int base) {
        requireShape(unknowns, real, symmetry);
        if (imaginary != null) {
            requireShape(unknowns, imaginary, symmetry);
        }
        for (int i = 0; i < unknowns.length; i++) {
            if (unknowns[i] >= order + base) {
                throw new IllegalArgumentException(
                        "unknowns[" + i + "] is " + unknowns[i] + ", but the last is " + (order - 1 + base));
            }
            for (int j = 0; unknowns[i] >= base && j < columns(unknowns, i, symmetry); j++) {
                if (unknowns[j] >= base) {
                    Entries.require(
                            Mirror.GENERAL,
                            unknowns[i],
                            unknowns[j],
                            real[i][j],
                            imaginary == null ? 0 : imaginary[i][j]);
                }
            }
        }
    }

    private static void requireShape(int[] unknowns, double[][] values, Mirror symmetry) {
        Coordinates.checkLength("the element", values.length, unknowns.length);
        for (int i = 0; i < unknowns.length; i++) {
            Coordinates.checkLength("a row of the element", values[i].length, columns(unknowns, i, symmetry));
        }
    }

    /** How much of a row is read: under a symmetry, up to the diagonal. */
    static int columns(int[] unknowns, int row, Mirror symmetry) {
        return symmetry == Mirror.GENERAL ? unknowns.length : row + 1;
    }

    /**
     * What an entry adds to the lower triangle, or to its own place in a general matrix. On the matrix's diagonal only the part counts that the symmetry allows.
     *
     * @param mirror the factor on this part of a mirror image, or 0 in a general matrix
     */
    static double folded(int[] unknowns, int i, int j, double value, double mirror) {
        if (mirror == 0 || unknowns[i] > unknowns[j]) {
            return value;
        }
        return unknowns[i] < unknowns[j] ? mirror * value : mirror < 0 ? 0 : i == j ? value : 2 * value;
    }

    static double mirrorOfReal(Mirror symmetry) {
        return symmetry == Mirror.GENERAL ? 0 : symmetry.real(1);
    }

    static double mirrorOfImaginary(Mirror symmetry) {
        return symmetry == Mirror.GENERAL ? 0 : symmetry.imaginary(1);
    }

    static int row(int[] unknowns, int i, int j, Mirror symmetry) {
        return symmetry == Mirror.GENERAL ? unknowns[i] : Math.max(unknowns[i], unknowns[j]);
    }

    static int column(int[] unknowns, int i, int j, Mirror symmetry) {
        return symmetry == Mirror.GENERAL ? unknowns[j] : Math.min(unknowns[i], unknowns[j]);
    }
}
