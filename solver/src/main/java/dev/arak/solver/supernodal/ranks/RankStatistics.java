package dev.arak.solver.supernodal.ranks;

import dev.arak.kernels.PivotCounts;
import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.kernels.disk.DiskTraffic;
import dev.arak.solver.engine.NumericFactor;
import java.util.stream.LongStream;

/** What a rank tells the root of its part of a finished factor. */
record RankStatistics(
        long bytes,
        long bytesSent,
        long savedOperations,
        boolean isCompressed,
        PivotCounts counts,
        DiskTraffic traffic) {
    static RankStatistics of(NumericFactor part, long bytesSent) {
        PivotCounts counts = new PivotCounts();
        part.count(counts);
        return new RankStatistics(
                part.bytes(), bytesSent, part.savedOperations(), part.isCompressed(), counts, part.traffic());
    }

    void write(Encoder out) {
        LongStream.of(bytes, bytesSent, savedOperations).forEach(out::putLong);
        out.putBoolean(isCompressed);
        counts.write(out);
        out.putLong(traffic.written());
        out.putLong(traffic.read());
    }

    static RankStatistics read(Decoder in) {
        return new RankStatistics(
                in.getLong(),
                in.getLong(),
                in.getLong(),
                in.getBoolean(),
                PivotCounts.read(in),
                new DiskTraffic(in.getLong(), in.getLong()));
    }
}
