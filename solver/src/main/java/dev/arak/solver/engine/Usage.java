package dev.arak.solver.engine;

import dev.arak.kernels.disk.DiskTraffic;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a factor has taken, beside time.
 *
 * @param bytesByRank those of its entries
 * @param savedOperations the real operations that compression has saved, less those that it took
 * @param bytesSent between the ranks, to make it
 */
public record Usage(List<Long> bytesByRank, long savedOperations, DiskTraffic disk, long bytesSent) {
    public Usage(long bytes, long savedOperations, DiskTraffic disk) {
        this(List.of(bytes), savedOperations, disk, 0);
    }

    public long bytes() {
        return bytesByRank.stream().mapToLong(Long::longValue).sum();
    }

    /** With another part of the factor, in the same process. */
    public Usage plus(Usage part) {
        return new Usage(bytes() + part.bytes(), savedOperations + part.savedOperations, disk.plus(part.disk));
    }

    /** With the part on the next rank. */
    public Usage beside(Usage rank) {
        return new Usage(
                Stream.concat(bytesByRank.stream(), rank.bytesByRank.stream()).toList(),
                savedOperations + rank.savedOperations,
                disk.plus(rank.disk),
                bytesSent + rank.bytesSent);
    }
}
