package dev.arak.solver.column;

import dev.arak.kernels.Complex;
import dev.arak.scheduler.Runner;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.symbolic.Patterns;
import dev.arak.solver.symbolic.Permutations;
import java.util.Arrays;

/**
 * The inverse Z of L·D·U on the pattern of (L + U)ᵀ, by the recurrences of Takahashi, and of Erisman and Tinney:
 * Z = U⁻¹·D⁻¹ + Z·(I − L) = D⁻¹·L⁻¹ + (I − U)·Z. From the last pivot to the first, its row and column of Z need only
 * the entries opposite those that its elimination has updated. Thread-safe.
 */
public final class ColumnInverse {
    private static final int PRODUCTS_BETWEEN_LOOKS = 1 << 16;
    private static final int[] NONE = {};

    private final TrianglePattern lower;

    /** {@link TrianglePattern#NONE} if U is the transpose of L. */
    private final TrianglePattern upper;

    private final boolean general;

    /** -1 if that transpose is conjugated, and otherwise 1. */
    private final int sign;

    /** The entries of L, and then those of U. */
    private final Planes factor;

    /** Z(j, i) in the place of the factor's entry (i, j), and last the diagonal. */
    private final Planes z;

    private final int order;
    private final int diagonal;

    private ColumnInverse(TrianglePattern lower, TrianglePattern upper, int sign, Planes factor) {
        this.lower = lower;
        this.upper = upper;
        this.sign = sign;
        this.factor = factor;
        general = upper.starts().length > 1;
        order = lower.starts().length - 1;
        diagonal = lower.size() + upper.size();
        int length = Footprint.requireIndexable((long) diagonal + order);
        Heap.admitArray((long) Double.BYTES * length * (factor.complex ? 2 : 1), "the inverse");
        z = new Planes(length, factor.complex);
    }

    /**
     * Inverts L·D·Lᴴ. The arrays are neither copied nor changed.
     *
     * @param starts with {@code rows}, the columns of L below its unit diagonal: ascending, and closed under elimination
     * @param im empty if L is real
     * @param d the pivots
     */
    public static ColumnInverse ofHermitian(int[] starts, int[] rows, double[] re, double[] im, double[] d) {
        int[] stored = rows.length == starts[d.length] ? rows : Arrays.copyOf(rows, starts[d.length]);
        ColumnInverse inverse = new ColumnInverse(
                new TrianglePattern(starts, stored, NONE), TrianglePattern.NONE, -1, new Planes(re, im));
        for (int k = 0; k < d.length; k++) {
            inverse.z.set(inverse.diagonal + k, 1 / d[k], 0);
        }
        return inverse.recur(inverse.lower, NONE);
    }

    /** Inverts L·D·Lᵀ or L·D·Lᴴ. The zero that L has within a 2×2 pivot makes room for that pivot's inverse. */
    static ColumnInverse ofSymmetric(FactorValues numbers) {
        TrianglePattern lower = numbers.sequence.lower();
        Pivots pivots = numbers.pivots;
        ColumnInverse inverse = new ColumnInverse(lower, TrianglePattern.NONE, pivots.sign, numbers.values);
        for (int k = 0; k < inverse.order; k++) {
            inverse.z.set(inverse.diagonal + k, pivots.inverse.re[k], pivots.inverse.im(k));
        }
        for (int k : numbers.sequence.pairs()) {
            inverse.z.set(lower.starts()[k], pivots.inverseBelow.re[k], pivots.sign * pivots.inverseBelow.im(k));
        }
        return inverse.recur(lower, NONE);
    }

    /** Inverts L·U, which is L·U·D without its pivots, in each diagonal block. It leaves zeros for the entries above those. */
    static ColumnInverse ofUnitTriangles(FactorValues numbers) {
        PivotSequence sequence = numbers.sequence;
        TrianglePattern upper = sequence.upper();
        ColumnInverse inverse = new ColumnInverse(sequence.lower(), upper, 1, numbers.values);
        Arrays.fill(inverse.z.re, inverse.diagonal, inverse.z.re.length, 1);
        Heap.admit(2L * Integer.BYTES * (upper.size() + (long) inverse.order), "the inverse");
        int[] block = Patterns.owners(sequence.blockStarts());
        int[] starts = new int[inverse.order + 1];
        for (int entry = 0; entry < upper.size(); entry++) {
            starts[upper.rows()[entry]] += block[upper.rows()[entry]] == block[upper.columns()[entry]] ? 1 : 0;
        }
        Permutations.accumulate(starts);
        int[] columns = new int[starts[inverse.order]];
        int[] places = new int[columns.length];
        for (int entry = upper.size() - 1; entry >= 0; entry--) {
            if (block[upper.rows()[entry]] == block[upper.columns()[entry]]) {
                int at = --starts[upper.rows()[entry]];
                columns[at] = upper.columns()[entry];
                places[at] = sequence.lower().size() + entry;
            }
        }
        return inverse.recur(new TrianglePattern(starts, columns, NONE), places);
    }

    /**
     * Turns D⁻¹ into Z.
     *
     * @param across the pattern of Uᵀ
     * @param places where its entries lie in the factor, unless they are those of L
     */
    private ColumnInverse recur(TrianglePattern across, int[] places) {
        long products = PRODUCTS_BETWEEN_LOOKS;
        for (int k = order - 1; k >= 0; k--) {
            int from = lower.starts()[k];
            int to = lower.starts()[k + 1];
            products += (lower.count(k) + 1L) * (across.count(k) + 1L);
            if (products > PRODUCTS_BETWEEN_LOOKS) {
                Runner.checkCancelled();
                products = 0;
            }
            // The rows of L before the entry `split` meet column j above its diagonal.
            for (int entry = across.starts()[k], split = from; entry < across.starts()[k + 1]; entry++) {
                int j = across.rows()[entry];
                int place = general ? places[entry] : entry;
                while (split < to && lower.rows()[split] < j) {
                    split++;
                }
                if (general) {
                    meet(place, from, split, upper, j, lower.size());
                }
                boolean onDiagonal = split < to && lower.rows()[split] == j;
                if (onDiagonal) {
                    z.subtract(split, z, diagonal + j, factor.re[place], sign * factor.im(place));
                    if (general) {
                        z.subtract(place, z, diagonal + j, factor.re[split], factor.im(split));
                    }
                }
                meet(place, onDiagonal ? split + 1 : split, to, lower, j, 0);
            }
            for (int entry = from; entry < to; entry++) {
                z.subtract(diagonal + k, z, entry, factor.re[entry], factor.im(entry));
            }
            if (sign < 0) {
                z.set(diagonal + k, z.re[diagonal + k], 0);
            }
        }
        return this;
    }

    /**
     * For U(k, j) at a place and a range of the entries L(i, k), takes U(k, j)·Z(j, i) from Z(k, i) and Z(j, i)·L(i, k)
     * from Z(j, k).
     *
     * @param triangle has the entries (i, j), whose places begin at the offset
     */
    private void meet(int place, int from, int to, TrianglePattern triangle, int j, int offset) {
        int[] rows = triangle.rows();
        int end = triangle.starts()[j + 1];
        double timesRe = factor.re[place];
        double timesIm = sign * factor.im(place);
        double sumRe = 0;
        double sumIm = 0;
        for (int entry = from, at = triangle.starts()[j]; entry < to; entry++, at++) {
            int i = lower.rows()[entry];
            if (at == end || rows[at] != i) {
                at = seek(rows, at, end, i);
            }
            z.subtract(entry, z, offset + at, timesRe, timesIm);
            sumRe += z.re[offset + at] * factor.re[entry];
            if (z.complex) {
                sumRe -= z.im[offset + at] * factor.im[entry];
                sumIm += z.re[offset + at] * factor.im[entry] + z.im[offset + at] * factor.re[entry];
            }
        }
        z.add(place, -sumRe, -sign * sumIm);
    }

    /** By strides that double, so that a short column pays little for meeting a long one. */
    private static int seek(int[] rows, int from, int to, int row) {
        int stride = 1;
        while (stride < (to - from) / 2 && rows[from + stride] < row) {
            stride *= 2;
        }
        boolean near = from + stride < to && rows[from + stride] >= row;
        int found = Arrays.binarySearch(rows, from + stride / 2, near ? from + stride + 1 : to, row);
        if (found < 0) {
            throw new IllegalArgumentException("the factor's pattern is not closed under elimination");
        }
        return found;
    }

    /** Whether the factor has an entry at (j, i). */
    public boolean covers(int i, int j) {
        return i == j || find(lower, upper, i, j) >= 0;
    }

    /** Z(i, j), which must be covered. */
    public Complex entry(int i, int j) {
        Complex held = z.get(i == j ? diagonal + i : find(lower, upper, i, j));
        return i > j && sign < 0 ? held.conjugate() : held;
    }

    /** The place of Z(i, j) off the diagonal, or of its mirror image; negative if it has none. */
    static int find(TrianglePattern lower, TrianglePattern upper, int i, int j) {
        if (i < j || upper.starts().length == 1) {
            return lower.find(Math.max(i, j), Math.min(i, j));
        }
        int entry = upper.find(j, i);
        return entry < 0 ? entry : lower.size() + entry;
    }
}
