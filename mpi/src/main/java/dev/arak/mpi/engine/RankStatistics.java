package dev.arak.mpi.engine;

import dev.arak.kernels.PivotCounts;
import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.kernels.disk.DiskTraffic;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Usage;
import java.util.List;
import java.util.stream.LongStream;

/** What a rank tells the root of its part of a finished factor. */
record RankStatistics(Usage usage, boolean isCompressed, PivotCounts counts) {
    static RankStatistics of(NumericFactor part, long bytesSent) {
        PivotCounts counts = new PivotCounts();
        part.count(counts);
        Usage own = part.usage();
        return new RankStatistics(
                new Usage(own.bytesByRank(), own.savedOperations(), own.disk(), bytesSent),
                part.isCompressed(),
                counts);
    }

    void write(Encoder out) {
        LongStream.of(
                        usage.bytes(),
                        usage.savedOperations(),
                        usage.disk().written(),
                        usage.disk().read(),
                        usage.bytesSent())
                .forEach(out::putLong);
        out.putBoolean(isCompressed);
        counts.write(out);
    }

    static RankStatistics read(Decoder in) {
        return new RankStatistics(
                new Usage(
                        List.of(in.getLong()), in.getLong(), new DiskTraffic(in.getLong(), in.getLong()), in.getLong()),
                in.getBoolean(),
                PivotCounts.read(in));
    }
}
