package dev.arak;

import java.util.List;

/**
 * What a factor took, for reports and for tuning.
 *
 * @param twoByTwoPivots the number of 2×2 pivots
 * @param delayedPivots the unknowns that were eliminated later than planned, for want of a stable pivot
 * @param operations the real floating-point operations, with no block compressed and no pivot delayed
 * @param savedOperations those that compression has saved, less those that it took
 * @param fullRankBytes what {@link Factorization#factorBytes()} would be with no block compressed and no pivot delayed
 * @param bytesRead from the scratch folder, by the factorization and by all that has used it
 * @param bytesSent between the ranks, to make the factor
 * @param bytesByRank the part of the factor that each rank holds; without the module {@code arak-mpi} there is one
 */
public record Statistics(
        int twoByTwoPivots,
        int delayedPivots,
        double operations,
        double savedOperations,
        long fullRankBytes,
        long bytesRead,
        long bytesSent,
        List<Long> bytesByRank) {}
