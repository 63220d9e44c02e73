package dev.arak.kernels.qr;

import static dev.arak.kernels.fp64.micro.Sliver.ROWS;

import dev.arak.kernels.Complex;
import dev.arak.kernels.fp64.dense.Block;
import dev.arak.kernels.fp64.micro.Sliver;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The Householder QR of one front, whose rows are sorted by their leading columns into a staircase. Its first columns give rows of
 * R, and the others a triangle for its parent. It is held transposed, so that a sliver has eight of its columns.
 *
 * <p>A row that is much the largest in a column is moved to the top first, so that a heavy row does not swamp light ones (Powell
 * and Reid, 1969). A column with no more than the tolerance left depends on the earlier ones, and is passed over (Heath, 1982).
 */
public final class QrFront {
    /** The columns that are reflected one by one before the others are, at once. It fills three slivers and nearly five tiles. */
    public static final int PANEL = 3 * ROWS;

    /** Fewer columns or rows do not repay packing. */
    private static final int LEAST_BLOCKED = 56;

    /** The top row stays unless another is this many times as large. */
    private static final double EXCHANGE = 8;

    private final Block entries;
    private final int[] columns;
    private final int pivots;
    private final int[] stairs;
    private final Rule rule;
    private final Reflectors reflectors;
    private final @Nullable BlockReflector block;

    /** The column of each step. */
    private final int[] leads;

    private int rank;

    /**
     * How a front's first columns are judged.
     *
     * @param pivotsColumns whether the longest goes first, which is safer and much slower
     */
    public record Rule(double tolerance, boolean pivotsColumns) {}

    /**
     * Makes a front of zeros, which takes the two arrays over.
     *
     * @param columns their names
     * @param stairs for each column, how many rows begin there or before
     */
    public QrFront(int[] columns, int pivots, int[] stairs, boolean complex, Rule rule) {
        this.columns = columns;
        this.pivots = pivots;
        this.stairs = stairs;
        this.rule = rule;
        int rows = stairs[columns.length - 1];
        int planes = complex ? 2 : 1;
        entries = new Block(planes);
        entries.place(new double[Block.length(columns.length, rows, planes)], 0, rows);
        if (rule.pivotsColumns() && pivots > 0) {
            Arrays.fill(stairs, 0, pivots, stairs[pivots - 1]);
        }
        int length = 0;
        int steps = 0;
        for (int stair : stairs) {
            length += stair > steps ? stair - steps++ : 0;
        }
        leads = new int[Math.min(rows, columns.length)];
        reflectors = new Reflectors(leads.length, length, complex);
        block = isBlocked(rows, columns.length) && !rule.pivotsColumns() ? new BlockReflector(planes) : null;
    }

    public static boolean isBlocked(int rows, int columns) {
        return Math.min(rows, columns) >= LEAST_BLOCKED;
    }

    public static int panels(int columns) {
        return (columns + PANEL - 1) / PANEL;
    }

    private int at(int row, int column) {
        return entries.at(/* row= */ column, /* column= */ row);
    }

    public void set(int row, int column, double re, double im) {
        entries.set(at(row, column), re, im);
    }

    /** Takes in what a child has left, whose row k becomes {@code rows[k]}. */
    public void take(Trapezoid child, int[] rows, int[] places) {
        int width = child.columns.length;
        Segments values = child.values;
        for (int k = 0, at = 0; k < child.leads.length; k++) {
            int row = entries.columnAt(rows[k]);
            for (int column = child.leads[k]; column < width; column++, at++) {
                entries.set(row + entries.rowAt(places[column]), values.re[at], values.complex ? values.im[at] : 0);
            }
        }
    }

    public void factor(QrWorkspace work) {
        for (int panel = 0; panel < panels(columns.length); panel++) {
            factorPanel(panel, work);
            update(panel, 0, 1, work);
        }
    }

    /** The panels go in order, each once all parts of the update by the one before are done. */
    public void factorPanel(int panel, QrWorkspace work) {
        int end = Math.min(columns.length, (panel + 1) * PANEL);
        int first = reflectors.count;
        for (int column = panel * PANEL; column < end; column++) {
            if (rule.pivotsColumns() && column < pivots) {
                bringLongest(column);
            }
            eliminate(column, block == null ? columns.length : end, work);
            rank = column < pivots ? reflectors.count : rank;
        }
        if (block != null && end < columns.length) {
            block.gather(reflectors, first, work);
        }
    }

    /** Reflects a share of the columns after a panel. The bits do not depend on the number of parts. */
    public void update(int panel, int part, int parts, QrWorkspace work) {
        int from = (panel + 1) * PANEL / ROWS;
        int slivers = Sliver.count(columns.length) - from;
        if (block != null && slivers > 0) {
            block.apply(entries, from + slivers * part / parts, from + slivers * (part + 1) / parts, work);
        }
    }

    private void bringLongest(int column) {
        int longest = column;
        double most = 0;
        for (int other = column; other < pivots; other++) {
            double squares = 0;
            for (int row = reflectors.count; row < stairs[column]; row++) {
                int at = at(row, other);
                squares += entries.re(at) * entries.re(at) + entries.im(at) * entries.im(at);
            }
            if (squares > most) {
                most = squares;
                longest = other;
            }
        }
        for (int row = 0; longest != column && row < stairs[column]; row++) {
            entries.swap(at(row, column), at(row, longest));
        }
        int name = columns[column];
        columns[column] = columns[longest];
        columns[longest] = name;
    }

    /** Reflects one column onto its top row, and the columns up to the end with it. */
    private void eliminate(int column, int end, QrWorkspace work) {
        int top = reflectors.count;
        int length = stairs[column] - top;
        if (length <= 0) {
            return;
        }
        Segments v = reflectors.vectors;
        int start = reflectors.reserve(length);
        int head = at(top, column);
        int step = entries.columnAt(1);
        int largest = 0;
        double most = 0;
        for (int k = 0, at = head; k < length; k++, at += step) {
            v.set(start + k, entries.re(at), entries.im(at));
            if (entries.magnitude(at) > most) {
                most = entries.magnitude(at);
                largest = k;
            }
        }
        double norm = most < Double.MIN_NORMAL ? 0 : norm(v, start, length, most);
        if (norm <= (column < pivots ? rule.tolerance() : 0)) {
            return;
        }
        largest = most > EXCHANGE * entries.magnitude(head) ? largest : 0;
        if (largest > 0) {
            v.swap(start, start + largest);
            exchange(top, top + largest, column);
        }
        Complex alpha = v.get(start);
        double size = v.complex ? alpha.abs() : Math.abs(alpha.re());
        Complex phase = new Complex(alpha.re() / size, alpha.im() / size);
        scale(v, start, length, phase.conjugate().times(1 / (size + norm)));
        v.set(start, 1, 0);
        double tau = 1 + size / norm;
        for (int sliver = (column + 1) / ROWS; column + 1 < end && sliver < Sliver.count(end); sliver++) {
            int at = entries.sliver(sliver) + entries.columnAt(top);
            RankOne.reflect(entries, at, column + 1 - sliver * ROWS, v, start, length, tau, work.sums);
        }
        entries.set(head, -norm * phase.re(), -norm * phase.im());
        leads[top] = column;
        reflectors.add(length, tau, top + largest);
    }

    private static double norm(Segments v, int start, int length, double most) {
        double unit = 1 / most;
        double squares = 0;
        for (int k = start; k < start + length; k++) {
            double re = v.re[k] * unit;
            double im = v.complex ? v.im[k] * unit : 0;
            squares += re * re + im * im;
        }
        return most * Math.sqrt(squares);
    }

    private static void scale(Segments v, int start, int length, Complex factor) {
        for (int k = start; k < start + length; k++) {
            double re = v.re[k];
            double im = v.complex ? v.im[k] : 0;
            v.set(k, re * factor.re() - im * factor.im(), re * factor.im() + im * factor.re());
        }
    }

    private void exchange(int one, int other, int fromColumn) {
        for (int column = fromColumn; column < columns.length; column++) {
            entries.swap(at(one, column), at(other, column));
        }
    }

    public Reflectors reflectors() {
        return reflectors;
    }

    /** The front's first rows, which belong to R. */
    public Trapezoid upper() {
        return rows(0, rank, 0);
    }

    /** The rows after those that are not zero. */
    public Trapezoid rest() {
        return rows(rank, reflectors.count, pivots);
    }

    private Trapezoid rows(int from, int to, int firstColumn) {
        int[] own = new int[to - from];
        Arrays.setAll(own, k -> leads[from + k] - firstColumn);
        int[] names = firstColumn == 0 ? columns : Arrays.copyOfRange(columns, firstColumn, columns.length);
        Trapezoid copy = new Trapezoid(names, own, entries.planes == 2);
        for (int row = from, next = 0; row < to; row++) {
            for (int column = leads[row]; column < columns.length; column++) {
                int at = entries.columnAt(row) + entries.rowAt(column);
                copy.values.set(next++, entries.re(at), entries.im(at));
            }
        }
        return copy;
    }
}
