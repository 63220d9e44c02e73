package dev.arak.solver.scaling;

import dev.arak.kernels.PivotException;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.matrix.access.SparseStorage;
import dev.arak.ordering.matching.WeightedMatching;
import dev.arak.solver.machine.Lazy;
import dev.arak.solver.symbolic.Patterns;
import dev.arak.solver.symbolic.Permutations;
import dev.arak.threads.Workers;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A scaling together with its proof: a transversal, one entry in each row and column, that is large after scaling.
 * Equilibration alone can leave a good matrix looking singular, which such a transversal rules out. It is the diagonal
 * where that serves, and otherwise comes from a weighted matching, which costs more.
 */
public final class TransversalScaler implements Scaler {
    /** Scaled entries stay below 8, so one of at least this size passes the default threshold as a first pivot. */
    private static final double STRONG = 1.0 / 12;

    /** One below this is likely to be delayed. */
    private static final double WEAK = 1.0 / 256;

    /** A scaling is kept until an entry grows to 2^this, or one of the transversal shrinks below its inverse. */
    private static final int DRIFT = 5;

    private final Scaling scaling;

    /** For each stored entry, the exponent from which it is too large. It saves {@link #suits} the look at two scales. */
    private final Lazy<short[]> ceilings;

    /** The row of the transversal in each column, and its stored entry or -1. */
    private final int[] rowOfColumn;

    private final int[] entries;
    private final @Nullable WeightedMatching matching;
    private final double weakDiagonalShare;

    private TransversalScaler(SparseMatrix a, Scaling scaling, @Nullable WeightedMatching matching) {
        this.scaling = scaling;
        this.matching = matching;
        rowOfColumn = matching == null ? Permutations.identity(a.rows()) : matching.rowOfColumn();
        SparseStorage pattern = SparseStorage.of(a);
        int[] starts = pattern.columnStarts();
        int[] rows = pattern.rowIndices();
        ceilings = new Lazy<>(() -> ceilings(starts, rows));
        entries = new int[a.rows()];
        for (int column = 0; column < entries.length; column++) {
            int row = rowOfColumn[column];
            int stored = storedColumn(a, column);
            entries[column] = Patterns.find(a, stored == column ? row : column, stored);
        }
        weakDiagonalShare =
                matching == null ? 0 : weakShare(a, Permutations.identity(a.rows()), Permutations.identity(a.rows()));
    }

    /** Balances any values, even those of a singular matrix, which may be mere placeholders. */
    public static TransversalScaler of(SparseMatrix a) {
        return of(a, Workers.ONE);
    }

    public static TransversalScaler of(SparseMatrix a, Workers workers) {
        return of(a, workers, unmatched -> {});
    }

    private static TransversalScaler of(SparseMatrix a, Workers workers, IntConsumer onSingular) {
        TransversalScaler diagonal = zerosOnDiagonal(a) == 0 ? equilibrating(a) : null;
        if (diagonal != null && diagonal.entriesBelow(STRONG, a, diagonal.scaling) == 0) {
            return diagonal;
        }
        WeightedMatching matching = match(a, workers);
        if (matching.unmatchedColumn() >= 0) {
            onSingular.accept(matching.unmatchedColumn());
            return diagonal != null ? diagonal : equilibrating(a);
        }
        return new TransversalScaler(a, Scaling.ofMatching(a, matching), matching);
    }

    private static TransversalScaler equilibrating(SparseMatrix a) {
        return new TransversalScaler(a, Scaling.none(a).equilibrated(a), null);
    }

    /** Stored or not. */
    public static int zerosOnDiagonal(SparseMatrix a) {
        int zeros = 0;
        for (int column = 0; column < a.columns(); column++) {
            int entry = Patterns.find(a, column, column);
            zeros += entry < 0 || Scaling.magnitude(a, entry) == 0 ? 1 : 0;
        }
        return zeros;
    }

    static boolean hasStrongDiagonal(SparseMatrix a, Scaling scaling) {
        return new TransversalScaler(a, scaling, null).entriesBelow(STRONG, a, scaling) == 0;
    }

    @Override
    public Scaling scaling() {
        return scaling;
    }

    private short[] ceilings(int[] starts, int[] rows) {
        short[] exponents = new short[rows.length];
        for (int column = 0; column < entries.length; column++) {
            int allowed = DRIFT - Math.getExponent(scaling.columns()[column]);
            for (int entry = starts[column]; entry < starts[column + 1]; entry++) {
                exponents[entry] = (short) (allowed - Math.getExponent(scaling.rows()[rows[entry]]));
            }
        }
        return exponents;
    }

    @Override
    public boolean suits(SparseMatrix a, int from, int to) {
        short[] ceiling = ceilings.get();
        for (int entry = a.columnStart(from), end = a.columnStart(to); entry < end; entry++) {
            if (Math.getExponent(Scaling.magnitude(a, entry)) >= ceiling[entry]) {
                return false;
            }
        }
        for (int column = from; column < to; column++) {
            int entry = entries[column];
            if (entry < 0 || Math.getExponent(Scaling.magnitude(a, entry)) < ceiling[entry] - 2 * DRIFT) {
                return false;
            }
        }
        return true;
    }

    /** It takes a few passes over values that resemble the old. Others start afresh, since equilibration keeps much of its start. */
    @Override
    public TransversalScaler adapted(SparseMatrix a) {
        Scaling adjusted = scaling.equilibrated(a);
        if (!adjusted.differsFrom(scaling) && entriesBelow(STRONG, a, adjusted) == 0) {
            return new TransversalScaler(a, adjusted, matching);
        }
        return of(a, Workers.ONE, unmatched -> {
            throw new PivotException(unmatched);
        });
    }

    /** Whether the nonzeros have a transversal at all. */
    public boolean isComplete(SparseMatrix a) {
        return entriesBelow(Double.MIN_VALUE, a, scaling) == 0;
    }

    /** The share of the entries in these rows and columns, pair by pair, that are weak.  */
    public double weakShare(SparseMatrix a, int[] rows, int[] columns) {
        int weak = 0;
        for (int k = 0; k < rows.length; k++) {
            int entry = Patterns.find(a, rows[k], columns[k]);
            weak += entry < 0 || scaling.scaled(a, entry, columns[k]) < WEAK ? 1 : 0;
        }
        return (double) weak / Math.max(1, rows.length);
    }

    /** The share of the diagonal that is weak under this scaling. */
    public double weakDiagonalShare() {
        return weakDiagonalShare;
    }

    /** The order of the rows that puts the transversal on the diagonal. */
    public int[] rowOrder() {
        return rowOfColumn;
    }

    /** For a symmetric matrix, each unknown's partner in a 2×2 pivot, or itself. */
    public int[] partners() {
        return matching == null ? rowOfColumn : matching.symmetricPairs();
    }

    private int entriesBelow(double size, SparseMatrix a, Scaling candidate) {
        int weak = 0;
        for (int column = 0; column < entries.length; column++) {
            weak += entries[column] < 0 || candidate.scaled(a, entries[column], storedColumn(a, column)) < size ? 1 : 0;
        }
        return weak;
    }

    private int storedColumn(SparseMatrix a, int column) {
        return a.symmetry() == Symmetry.GENERAL ? column : Math.min(column, rowOfColumn[column]);
    }

    private static WeightedMatching match(SparseMatrix a, Workers workers) {
        SparseMatrix full = a.expanded();
        return WeightedMatching.of(
                full.rows(),
                Patterns.columnStarts(full),
                Patterns.rowIndices(full),
                entry -> Scaling.magnitude(full, entry),
                workers);
    }
}
