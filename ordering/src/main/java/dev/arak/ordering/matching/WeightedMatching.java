package dev.arak.ordering.matching;

import static dev.arak.ordering.matching.Assignment.FREE;

import dev.arak.ordering.support.Cancellation;
import dev.arak.ordering.support.PatternCheck;
import dev.arak.threads.Workers;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * A matching of rows to columns that maximizes the product of the matched magnitudes, with the scaling that proves it
 * (Duff and Koster): |a(i, j)|·exp(r(i) + c(j)) ≤ 1, with equality on the matching. Accessors do not copy.
 *
 * <p>For a structurally singular matrix the matching has the greatest size and the scaling has both properties, but
 * another choice of rows and columns may have a greater product.
 */
public final class WeightedMatching {
    /** The row of each column, or {@link Assignment#FREE}. */
    private final int[] matchedRow;

    private final int[] rowOfColumn;
    private final int unmatchedColumn;
    private final double[] logRowScale;
    private final double[] logColumnScale;
    /** Minus the logarithm of each scaled diagonal entry. */
    private final double[] diagonalSlack;

    private WeightedMatching(Assignment assignment) {
        matchedRow = assignment.rowOf;
        logRowScale = assignment.rowDual;
        logColumnScale = assignment.columnDual;
        diagonalSlack = assignment.diagonalSlacks();
        rowOfColumn = matchedRow.clone();
        int firstUnmatched = -1;
        for (int column = 0, row = 0; column < rowOfColumn.length; column++) {
            if (rowOfColumn[column] == FREE) {
                while (assignment.columnOf[row] != FREE) {
                    row++;
                }
                rowOfColumn[column] = row++;
                firstUnmatched = firstUnmatched < 0 ? column : firstUnmatched;
            }
        }
        unmatchedColumn = firstUnmatched;
    }

    /**
     * Matches a square matrix in compressed columns, with both triangles stored. The diagonal wins ties.
     *
     * @param magnitudes of the entries; zero and NaN count as absent, and infinity as the greatest double
     * @throws java.util.concurrent.CancellationException if the thread is interrupted; its flag stays set
     */
    public static WeightedMatching of(
            int n, int[] columnStarts, int[] rowIndices, IntToDoubleFunction magnitudes, Workers workers) {
        PatternCheck.requireSquare(n, columnStarts, rowIndices, workers);

        Cancellation cancellation = new Cancellation();
        cancellation.check();
        Assignment assignment = new Assignment(n, columnStarts, rowIndices, magnitudes, workers);
        new ShortestPaths(assignment, cancellation).augmentAll();
        assignment.tightenUnmatched();
        assignment.preferDiagonal();
        return new WeightedMatching(assignment);
    }

    /** The row matched to each column. It is a permutation: the rows and columns left out are paired in order. */
    public int[] rowOfColumn() {
        return rowOfColumn;
    }

    /** A column that a maximum matching leaves out, or -1 if the matrix is structurally nonsingular. */
    public int unmatchedColumn() {
        return unmatchedColumn;
    }

    /** The natural logarithms r of the row scales, all finite. */
    public double[] logRowScale() {
        return logRowScale;
    }

    /** The natural logarithms c of the column scales, all finite. */
    public double[] logColumnScale() {
        return logColumnScale;
    }

    /**
     * For a symmetric matrix, each index's partner in a 2×2 pivot, or itself (Duff and Pralet). The matching's cycles
     * are split into consecutive pairs, and an odd one leaves out the index with the greatest scaled diagonal entry.
     */
    public int[] symmetricPairs() {
        int n = matchedRow.length;
        int[] partner = new int[n];
        Arrays.fill(partner, FREE);
        int[] chain = new int[n];
        // A singular matrix has open chains too. Each starts at the row that stands in for a missing match.
        for (int column = 0; column < n; column++) {
            if (matchedRow[column] == FREE) {
                pairChain(rowOfColumn[column], chain, partner);
            }
        }
        for (int column = 0; column < n; column++) {
            if (partner[column] == FREE) {
                pairChain(column, chain, partner);
            }
        }
        return partner;
    }

    private void pairChain(int first, int[] chain, int[] partner) {
        int length = 0;
        int next = first;
        do {
            chain[length++] = next;
            next = matchedRow[next];
        } while (next != FREE && next != first);
        int from = 0;
        if (length % 2 == 1) {
            // An open chain must keep an even number of indices on each side of the one left out.
            int step = next == FREE ? 2 : 1;
            int single = 0;
            for (int k = step; k < length; k += step) {
                single = diagonalSlack[chain[k]] < diagonalSlack[chain[single]] ? k : single;
            }
            partner[chain[single]] = chain[single];
            from = single + 1;
        }
        for (int pair = 0; pair < length / 2; pair++) {
            int one = chain[(from + 2 * pair) % length];
            int other = chain[(from + 2 * pair + 1) % length];
            partner[one] = other;
            partner[other] = one;
        }
    }
}
