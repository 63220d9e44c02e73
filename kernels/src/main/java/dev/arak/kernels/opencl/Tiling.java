package dev.arak.kernels.opencl;

import dev.arak.kernels.NumberType;
import java.util.List;
import java.util.Locale;

/** The shape of a work-group of the GEMM, and of each item's share of its tile. These are constants of the build. */
public record Tiling(int groupRows, int groupColumns, int itemRows, int itemColumns, int depth) {
    /** Stored calibrations name one by its index, so this list only ever grows at its end. */
    public static final List<Tiling> CANDIDATES = List.of(
            new Tiling(16, 16, 4, 4, 8),
            new Tiling(8, 16, 8, 4, 8),
            new Tiling(16, 16, 2, 2, 16),
            new Tiling(8, 8, 4, 4, 16),
            new Tiling(4, 4, 4, 4, 8),
            new Tiling(4, 8, 8, 4, 24),
            new Tiling(16, 8, 8, 8, 8),
            new Tiling(16, 8, 8, 8, 16));

    private static final int FOR_POCL = 5;
    private static final int FOR_CPUS = 7;
    private static final int FOR_GPUS = 6;

    /** A work-group's sums take at most this, or two would not find room for their registers. */
    private static final int MOST_SUM_BYTES = 64 << 10;

    /** The candidate with the given index if there is one and it fits, else a default that does. */
    public static Tiling choose(ClDevice device, NumberType type, int index) {
        Tiling wanted = CANDIDATES.get(index >= 0 && index < CANDIDATES.size() ? index : defaultFor(device));
        return wanted.fits(device, type)
                ? wanted
                : CANDIDATES.stream()
                        .filter(candidate -> candidate.fits(device, type))
                        .findFirst()
                        .orElseThrow(() -> new OpenClException("its work-groups or its local memory are too small"));
    }

    private static int defaultFor(ClDevice device) {
        return !device.isCpu ? FOR_GPUS : device.driver.toLowerCase(Locale.ROOT).contains("pocl") ? FOR_POCL : FOR_CPUS;
    }

    /** The default on GPUs. */
    public static Tiling forGpus() {
        return CANDIDATES.get(FOR_GPUS);
    }

    /** A complex number takes the registers of two real ones, so an item gets fewer. */
    public Tiling in(NumberType type) {
        return rows() * columns() * type.bytes() <= MOST_SUM_BYTES / (type.complex() ? 2 : 1)
                ? this
                : (itemRows > itemColumns
                                ? new Tiling(groupRows, groupColumns, itemRows / 2, itemColumns, depth)
                                : new Tiling(groupRows, groupColumns, itemRows, itemColumns / 2, depth))
                        .in(type);
    }

    public boolean fits(ClDevice device, NumberType type) {
        long local = (long) depth * (rows() + columns()) * type.bytes()
                + Integer.BYTES * (2L * rows() + columns() + 4L * items());
        return items() <= device.largestGroup && local <= device.localBytes;
    }

    int items() {
        return groupRows * groupColumns;
    }

    public int rows() {
        return groupRows * itemRows;
    }

    public int columns() {
        return groupColumns * itemColumns;
    }

    String defines() {
        return String.format(
                Locale.ROOT,
                "#define GROUP_ROWS %d%n#define GROUP_COLUMNS %d%n#define ITEM_ROWS %d%n#define ITEM_COLUMNS %d%n#define DEPTH %d%n",
                groupRows,
                groupColumns,
                itemRows,
                itemColumns,
                depth);
    }
}
