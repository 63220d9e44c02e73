package dev.arak.matrix;

import static dev.arak.matrix.Symmetry.GENERAL;
import static dev.arak.matrix.Symmetry.HERMITIAN;
import static dev.arak.matrix.Symmetry.SKEW_SYMMETRIC;
import static dev.arak.matrix.Symmetry.SYMMETRIC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class SparseLayoutTest {
    enum Format {
        TRIPLETS,
        COLUMNS,
        ROWS
    }

    enum Held {
        LOWER,
        UPPER,
        MIXED,
        BOTH;

        boolean has(int row, int column) {
            return row == column
                    || switch (this) {
                        case LOWER -> row > column;
                        case UPPER -> row < column;
                        case MIXED -> (row > column) == ((row + column) % 2 == 0);
                        case BOTH -> true;
                    };
        }
    }

    private record Entry(int row, int column, double real, double imaginary) {}

    @Property(seed = "1", tries = 3000)
    void givesTheSameMatrixHoweverItIsHeld(
            @ForAll Format format,
            @ForAll Held held,
            @ForAll Symmetry symmetry,
            @ForAll boolean complex,
            @ForAll boolean oneBased,
            @ForAll long seed) {
        SparseMatrix expected = square(symmetry, complex, seed);
        List<Entry> entries = scattered(expected.expanded(), symmetry == GENERAL ? Held.BOTH : held, new Random(seed));
        SparseLayout layout = layout(format, expected.rows(), symmetry, entries, oneBased ? 1 : 0);
        double[] real = values(entries, Entry::real);

        SparseMatrix a = complex ? layout.matrix(real, values(entries, Entry::imaginary)) : layout.matrix(real);

        assertThat(a).isEqualTo(expected);
        assertThat(layout.entries()).isEqualTo(entries.size());
        assertThat(layout.matrix(new double[entries.size()]).hasSamePattern(a)).isTrue();
    }

    private static SparseMatrix square(Symmetry symmetry, boolean complex, long seed) {
        SparseMatrix a = RandomMatrix.of(symmetry, complex, seed).sparse();
        return a.rows() == a.columns() ? a : square(symmetry, complex, seed + 1);
    }

    /** The entries in random order, some of them in two parts. */
    private static List<Entry> scattered(SparseMatrix whole, Held held, Random random) {
        List<Entry> entries = new ArrayList<>();
        for (int column = 0; column < whole.columns(); column++) {
            for (int at = whole.columnStart(column); at < whole.columnStart(column + 1); at++) {
                int row = whole.rowIndex(at);
                if (held.has(row, column)) {
                    int part = random.nextInt(3);
                    entries.add(new Entry(row, column, whole.real(at) - part, whole.imaginary(at) + part));
                    if (part != 0) {
                        entries.add(new Entry(row, column, part, -part));
                    }
                }
            }
        }
        Collections.shuffle(entries, random);
        return entries;
    }

    /** Puts the entries in the format's order. Every array ends in an element that must not be read. */
    private static SparseLayout layout(Format format, int order, Symmetry symmetry, List<Entry> entries, int base) {
        ToIntFunction<Entry> line = format == Format.ROWS ? Entry::row : Entry::column;
        if (format != Format.TRIPLETS) {
            entries.sort(Comparator.comparingInt(line));
        }
        int[] rows = indices(entries.stream().mapToInt(Entry::row), base);
        int[] columns = indices(entries.stream().mapToInt(Entry::column), base);
        int[] starts = indices(
                IntStream.rangeClosed(0, order).map(start -> (int) entries.stream()
                        .filter(entry -> line.applyAsInt(entry) < start)
                        .count()),
                base);
        return switch (format) {
            case TRIPLETS -> SparseLayout.ofTriplets(order, symmetry, rows, columns, entries.size(), base);
            case COLUMNS -> SparseLayout.ofCompressedColumns(order, symmetry, starts, rows, base);
            case ROWS -> SparseLayout.ofCompressedRows(order, symmetry, starts, columns, base);
        };
    }

    private static int[] indices(IntStream content, int base) {
        return IntStream.concat(content.map(index -> index + base), IntStream.of(-7))
                .toArray();
    }

    private static double[] values(List<Entry> entries, ToDoubleFunction<Entry> part) {
        return DoubleStream.concat(entries.stream().mapToDouble(part), DoubleStream.of(Double.NaN))
                .toArray();
    }

    @Test
    void neitherChangesNorRetainsTheArrays() {
        int[] starts = {1, 3, 4};
        int[] rows = {2, 1, 2};
        double[] values = {5, 6, 7};
        SparseLayout layout = SparseLayout.ofCompressedColumns(2, GENERAL, starts, rows, 1);
        SparseMatrix first = layout.matrix(values);
        assertThat(starts).containsExactly(1, 3, 4);
        assertThat(rows).containsExactly(2, 1, 2);
        assertThat(values).containsExactly(5, 6, 7);

        Arrays.fill(starts, 0);
        Arrays.fill(rows, 0);
        Arrays.fill(values, 1);

        assertThat(layout.matrix(values).toDense()).isEqualTo(DenseMatrix.of(2, 2, new double[] {1, 1, 0, 1}));
        assertThat(first.toDense()).isEqualTo(DenseMatrix.of(2, 2, new double[] {6, 5, 0, 7}));
    }

    @Test
    void takesAnEmptyMatrix() {
        assertThat(SparseLayout.ofCompressedRows(0, GENERAL, ints(1), ints(), 1).matrix(new double[0]))
                .isEqualTo(SparseMatrix.builder(0, 0).build());
    }

    @Test
    void refusesTrianglesThatDisagree() {
        SparseLayout whole = SparseLayout.ofTriplets(3, HERMITIAN, ints(2, 1, 1), ints(1, 2, 3), 3, 1);
        refuses(
                () -> whole.matrix(new double[] {4, 5, 0}),
                "entry (2, 1) has the real value 4.0 opposite 5.0, so the matrix is not HERMITIAN");
        refuses(() -> whole.matrix(new double[] {4, 4, 9}), "entry (3, 1) has the real value 0.0 opposite 9.0");
        refuses(
                () -> whole.matrix(new double[] {4, 4, 0}, new double[] {1, 1, 0}),
                "entry (2, 1) has the imaginary value 1.0 opposite 1.0");
    }

    @Test
    void namesBadValuesInTheCallersNumbering() {
        SparseLayout upper = SparseLayout.ofTriplets(3, SYMMETRIC, ints(2, 2), ints(3, 3), 2, 1);
        refuses(() -> upper.matrix(new double[1]), "the array of real values has 1 elements, and needs at least 2");
        refuses(() -> upper.matrix(new double[] {1, Double.NaN}), "entry (2, 3) has NaN at index 1");
        refuses(() -> upper.matrix(new double[] {1e308, 1e308}), "entry (2, 3) is given more than once");
        refuses(
                () -> SparseLayout.ofTriplets(2, SKEW_SYMMETRIC, ints(2), ints(2), 1, 1)
                        .matrix(new double[] {3}),
                "entry (2, 2) is 3.0, but the diagonal");
    }

    @Test
    void namesBadIndicesInTheCallersNumbering() {
        refuses(
                () -> SparseLayout.ofTriplets(2, GENERAL, ints(1, 0), ints(1, 1), 2, 1),
                "rows[1] is 0, but the rows run from 1 to 2");
        refuses(
                () -> SparseLayout.ofCompressedRows(2, GENERAL, ints(0, 1, 1), ints(2), 0),
                "columns[0] is 2, but the columns run from 0 to 1");
        refuses(() -> SparseLayout.ofTriplets(2, GENERAL, ints(0), ints(), 1, 0), "columns has 0 elements");
        refuses(() -> SparseLayout.ofTriplets(2, GENERAL, ints(), ints(), -1, 0), "the number of entries cannot be -1");
        refuses(() -> SparseLayout.ofTriplets(2, GENERAL, ints(), ints(), 0, 2), "the index base must be 0 or 1");
        refuses(() -> SparseLayout.ofTriplets(-2, GENERAL, ints(), ints(), 0, 0), "a matrix cannot be -2 x -2");
    }

    @Test
    void namesBadStarts() {
        refuses(() -> columns(0, 1), "columnStarts has 2 elements, and needs at least 3");
        refuses(() -> columns(1, 2, 3), "columnStarts[0] is 1, but must be the index base, 0");
        refuses(() -> columns(0, 2, 1), "columnStarts[2] is 1, below the 2 before it");
        refuses(() -> columns(0, 1, Integer.MAX_VALUE), "rows has 2 elements, and needs at least 2147483647");
    }

    private static SparseLayout columns(int... starts) {
        return SparseLayout.ofCompressedColumns(2, GENERAL, starts, ints(0, 1), 0);
    }

    private static int[] ints(int... elements) {
        return elements;
    }

    private static void refuses(ThrowingCallable call, String message) {
        assertThatIllegalArgumentException().isThrownBy(call).withMessageStartingWith(message);
    }
}
