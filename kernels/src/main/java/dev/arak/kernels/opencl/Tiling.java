package dev.arak.kernels.opencl;

import dev.arak.kernels.NumberType;
import java.util.List;

/** The shape of a work-group of the GEMM, and of each item's share of its tile. These are constants of the build. */
public record Tiling(int groupRows, int groupColumns, int itemRows, int itemColumns, int depth) {
    /** Stored calibrations name one by its index, so this list only ever grows at its end. */
    public static final List<Tiling> CANDIDATES = List.of(
            new Tiling(16, 16, 4, 4, 8),
            new Tiling(8, 16, 8, 4, 8),
            new Tiling(16, 16, 2, 2, 16),
            new Tiling(8, 8, 4, 4, 16),
            new Tiling(4, 4, 4, 4, 8),
            new Tiling(4, 8, 8, 4, 24));

    private static final int FOR_CPUS = 5;

    /** The widest panel that the kernels take. */
    static final int WIDEST = 256;

    /** The candidate with the given index if there is one and it fits, else a default that does. */
    public static Tiling choose(ClDevice device, NumberType type, int index) {
        Tiling wanted = CANDIDATES.get(index >= 0 && index < CANDIDATES.size() ? index : device.isCpu ? FOR_CPUS : 0);
        return wanted.fits(device, type)
                ? wanted
                : CANDIDATES.stream()
                        .filter(candidate -> candidate.fits(device, type))
                        .findFirst()
                        .orElseThrow(() -> new OpenClException("its work-groups or its local memory are too small"));
    }

    public boolean fits(ClDevice device, NumberType type) {
        long update = (long) depth * (rows() + columns()) * type.bytes() + Integer.BYTES * (2L * rows() + 4L * items());
        long diagonal = (2L * WIDEST + 1) * type.bytes();
        return items() <= device.largestGroup && Math.max(update, diagonal) <= device.localBytes;
    }

    int items() {
        return groupRows * groupColumns;
    }

    int rows() {
        return groupRows * itemRows;
    }

    int columns() {
        return groupColumns * itemColumns;
    }

    String defines() {
        return " -DGROUP_ROWS=" + groupRows + " -DGROUP_COLUMNS=" + groupColumns + " -DITEM_ROWS=" + itemRows
                + " -DITEM_COLUMNS=" + itemColumns + " -DDEPTH=" + depth + " -DWIDEST=" + WIDEST;
    }
}
