package dev.arak.kernels.band;

import static dev.arak.kernels.fp64.micro.MicroKernels.QUAD;
import static dev.arak.kernels.fp64.micro.Sliver.ROWS;

import dev.arak.kernels.fp64.micro.MicroKernels;
import dev.arak.kernels.fp64.micro.Sliver;
import dev.arak.threads.Workers;
import java.util.Arrays;

/**
 * A tall real matrix V, in slivers, and its products with a block: {@link #WIDTH} vectors that are stored row by row. The
 * bits do not depend on the threads.
 */
public final class Basis {
    private static final MicroKernels MICRO = MicroKernels.of(true);
    private static final int BAND = 2 * MICRO.lanes();

    /** As many as a sweep takes for the price of one band. */
    public static final int WIDTH = Math.max(8, BAND);

    /** The rows in one array. */
    private static final int CHUNK = 256;

    /** A sum over the rows is that of so many partial ones. */
    private static final int PIECES = 32;

    private static final int[] QUAD_ROWS = {0, WIDTH, 2 * WIDTH, 3 * WIDTH};

    private final int rows;
    private final Workers workers;
    private final double[][] chunks;
    private int capacity;

    public Basis(int rows, Workers workers) {
        this.rows = rows;
        this.workers = workers;
        chunks = new double[(rows + CHUNK - 1) / CHUNK][0];
    }

    /** Entry (i, j) of a block is at {@code i * WIDTH + j}, and some rows of zeros follow the last. */
    public static long blockLength(int rows) {
        return (long) Sliver.padded(rows) * WIDTH;
    }

    public int capacity() {
        return capacity;
    }

    /** Makes room for so many columns, and keeps the present ones. */
    public void reserve(int columns) {
        for (int chunk = 0; columns > capacity && chunk < chunks.length; chunk++) {
            double[] grown = new double[height(chunk) * columns];
            for (int top = 0; top < height(chunk); top += ROWS) {
                System.arraycopy(chunks[chunk], top * capacity, grown, top * columns, ROWS * capacity);
            }
            chunks[chunk] = grown;
        }
        capacity = Math.max(capacity, columns);
    }

    private int height(int chunk) {
        return Math.min(CHUNK, Sliver.padded(rows) - chunk * CHUNK);
    }

    private int at(int rowInChunk, int column) {
        return (rowInChunk & -ROWS) * capacity + column * ROWS + (rowInChunk & (ROWS - 1));
    }

    public double get(int row, int column) {
        return chunks[row / CHUNK][at(row % CHUNK, column)];
    }

    /** Copies some of a block's vectors, from a lane on, into the columns from one on. */
    public void put(int column, double[] block, int lane, int count) {
        workers.each((long) rows * count, chunks.length, (from, to) -> {
            for (int chunk = from; chunk < to; chunk++) {
                put(chunk, column, block, chunk * CHUNK * WIDTH + lane, count);
            }
        });
    }

    private void put(int chunk, int column, double[] block, int origin, int count) {
        double[] data = chunks[chunk];
        for (int row = 0, height = height(chunk); row < height; row++) {
            for (int lane = 0, at = at(row, column); lane < count; lane++) {
                data[at + lane * ROWS] = block[origin + row * WIDTH + lane];
            }
        }
    }

    /** Vᵀ·block, for a range of V's columns. */
    public double[][] project(int from, int to, double[] block) {
        int depth = to - from;
        double[][] sums = new double[Math.min(PIECES, chunks.length)][depth * WIDTH];
        workers.each((long) rows * depth, depth == 0 ? 0 : sums.length, (first, end) -> {
            for (int piece = first; piece < end; piece++) {
                for (int chunk = Workers.start(chunks.length, piece, sums.length);
                        chunk < Workers.start(chunks.length, piece + 1, sums.length);
                        chunk++) {
                    project(chunk, from, depth, block, sums[piece]);
                }
            }
        });
        double[][] products = new double[depth][WIDTH];
        for (double[] sum : sums) {
            for (int p = 0; p < depth; p++) {
                for (int lane = 0; lane < WIDTH; lane++) {
                    products[p][lane] += sum[banded(p, lane, depth)];
                }
            }
        }
        return products;
    }

    private void project(int chunk, int from, int depth, double[] block, double[] sums) {
        for (int top = 0, height = height(chunk); top < height; top += QUAD) {
            for (int lane = 0; lane < WIDTH; lane += BAND) {
                MICRO.addToColumns(
                        chunks[chunk],
                        at(top, from),
                        depth,
                        sums,
                        lane * depth,
                        block,
                        (chunk * CHUNK + top) * WIDTH + lane,
                        QUAD_ROWS);
            }
        }
    }

    private static int banded(int row, int lane, int depth) {
        return (lane - lane % BAND) * depth + row * BAND + lane % BAND;
    }

    /** block += V·C, for as many of V's columns, from one on, as C has rows. C has at most a block's columns. */
    public void addProduct(int from, double[][] c, double[] block) {
        double[] packed = negated(c, 0);
        workers.each((long) rows * c.length, c.length == 0 ? 0 : chunks.length, (first, end) -> {
            for (int chunk = first; chunk < end; chunk++) {
                subtract(chunk, from, packed, block, chunk * CHUNK * WIDTH);
            }
        });
    }

    private static double[] negated(double[][] c, int firstColumn) {
        double[] packed = new double[c.length * WIDTH];
        for (int p = 0; p < c.length; p++) {
            for (int lane = 0; lane < Math.min(WIDTH, c[p].length - firstColumn); lane++) {
                packed[banded(p, lane, c.length)] = -c[p][firstColumn + lane];
            }
        }
        return packed;
    }

    private void subtract(int chunk, int from, double[] packed, double[] block, int origin) {
        int depth = packed.length / WIDTH;
        for (int top = 0, height = height(chunk); top < height; top += QUAD) {
            for (int lane = 0; lane < WIDTH; lane += BAND) {
                MICRO.subtractFromRows(
                        chunks[chunk],
                        at(top, from),
                        depth,
                        packed,
                        lane * depth,
                        block,
                        origin + top * WIDTH + lane,
                        QUAD_ROWS);
            }
        }
    }

    /** V = V·Y, in place. */
    public void transform(double[][] y) {
        int columns = y[0].length;
        double[][] packed = new double[(columns + WIDTH - 1) / WIDTH][];
        Arrays.setAll(packed, group -> negated(y, group * WIDTH));
        workers.each((long) rows * y.length * packed.length, chunks.length, (first, end) -> {
            double[] blocks = new double[packed.length * CHUNK * WIDTH];
            for (int chunk = first; chunk < end; chunk++) {
                Arrays.fill(blocks, 0);
                for (int group = 0; group < packed.length; group++) {
                    subtract(chunk, 0, packed[group], blocks, group * CHUNK * WIDTH);
                }
                for (int group = 0; group < packed.length; group++) {
                    put(chunk, group * WIDTH, blocks, group * CHUNK * WIDTH, Math.min(WIDTH, columns - group * WIDTH));
                }
            }
        });
    }
}
