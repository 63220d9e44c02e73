package dev.arak.sequences;

import dev.arak.matrix.SparseLayout;
import dev.arak.matrix.Symmetry;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The positions that all matrices of a sequence store. Families fill them in the shape's own numbering, and the solver
 * may see another.
 */
final class Pattern {
    enum Shape {
        CHAIN,
        /** Two diagonals on each side. */
        BAND,
        GRID,
        /** Random edges, which need not connect the unknowns. */
        SCATTERED,
        /** A path whose unknowns all meet the first. */
        HUB,
        /** A path, and constraints on it that have no diagonal. */
        SADDLE_POINT,
        /** Cycles, each fed by earlier ones. */
        BLOCK_TRIANGULAR,
        /** Two diagonals below the main one. */
        TRIANGLE;

        boolean isTriangular() {
            return this == BLOCK_TRIANGULAR || this == TRIANGLE;
        }
    }

    private record Entry(int row, int column) {}

    final Shape shape;
    final int order;
    final Symmetry storage;
    final boolean complex;
    final SparseLayout layout;

    private final boolean[][] stored;
    private final boolean renumbered;

    /** The solver's number for each unknown. */
    private final int[] place;

    /** In the layout's order. */
    private final List<Entry> entries;

    Pattern(Dice dice) {
        shape = dice.chance(0.1) ? Shape.HUB : dice.oneOf(Shape.values());
        // Fibonacci's numbers take 77 steps to pass 1/ε, and a hub gathers rounding errors from all unknowns.
        order = dice.between(
                1,
                switch (shape) {
                    case TRIANGLE -> dice.oneOf(30, 100);
                    case HUB -> 60;
                    default -> dice.oneOf(8, 24, 24, 60);
                });
        complex = dice.chance(0.3);
        storage = shape.isTriangular() || dice.chance(0.65) ? Symmetry.GENERAL : someSymmetry(dice);
        stored = new boolean[order][order];
        connect(dice);
        renumbered = dice.chance(0.5);
        place = renumbered ? dice.permutation(order) : IntStream.range(0, order).toArray();
        entries = dice.shuffled(listEntries());
        layout = SparseLayout.ofTriplets(
                order,
                storage,
                entries.stream().mapToInt(entry -> place[entry.row]).toArray(),
                entries.stream().mapToInt(entry -> place[entry.column]).toArray(),
                entries.size(),
                0);
    }

    Symmetry someSymmetry(Dice dice) {
        return complex && dice.chance(0.7) ? Symmetry.HERMITIAN : Symmetry.SYMMETRIC;
    }

    private void connect(Dice dice) {
        int width = dice.between(2, 7);
        int primal = shape == Shape.SADDLE_POINT ? order - order / 3 : order;
        boolean oneWay = storage == Symmetry.GENERAL && dice.chance(0.7);
        for (int i = 0; i < order; i++) {
            stored[i][i] = i < primal;
            int first = i - i % width;
            switch (shape) {
                case CHAIN -> join(i, i - 1);
                case BAND -> join(i, i - 1, i - 2);
                case GRID -> join(i, i > first ? i - 1 : -1, i - width);
                case SCATTERED -> {
                    join(i, dice.below(order));
                    feed(i, oneWay ? dice.below(order) : -1);
                }
                case HUB -> {
                    join(i, 0, oneWay ? -1 : i - 1);
                    feed(i, i - 1);
                }
                case SADDLE_POINT -> join(i, i < primal ? i - 1 : i - primal, i < primal ? -1 : dice.below(primal));
                case BLOCK_TRIANGULAR -> {
                    join(i, i > first ? i - 1 : -1);
                    feed(i, first, dice.below(first + 1), dice.below(first + 1));
                }
                case TRIANGLE -> feed(i, i - 1, i - 2);
            }
        }
    }

    /** Stores the row's entries in those of the columns that exist. */
    private void feed(int row, int... columns) {
        IntStream.of(columns).filter(column -> column >= 0).forEach(column -> stored[row][column] = true);
    }

    /** The same, with their mirror images. */
    private void join(int row, int... columns) {
        feed(row, columns);
        IntStream.of(columns).filter(column -> column >= 0).forEach(column -> stored[column][row] = true);
    }

    private List<Entry> listEntries() {
        List<Entry> all = new ArrayList<>();
        for (int i = 0; i < order; i++) {
            for (int j = 0; j < order; j++) {
                if (stored[i][j] && (storage == Symmetry.GENERAL || j <= i)) {
                    all.add(new Entry(i, j));
                }
            }
        }
        return all;
    }

    boolean has(int row, int column) {
        return stored[row][column];
    }

    /** One part of a matrix's stored entries, in the layout's order. */
    double[] gather(Dense.Entries a, ToDoubleFunction<Wide> part) {
        return entries.stream()
                .map(entry -> a.at(entry.row, entry.column))
                .mapToDouble(part)
                .toArray();
    }

    /** A number for each unknown, in the solver's numbering. */
    double[] renumber(double[] byUnknown) {
        double[] placed = new double[order];
        IntStream.range(0, order).forEach(i -> placed[place[i]] = byUnknown[i]);
        return placed;
    }

    @Override
    public String toString() {
        return shape + " of order " + order + (renumbered ? ", renumbered" : "") + ", stored as " + storage;
    }
}
