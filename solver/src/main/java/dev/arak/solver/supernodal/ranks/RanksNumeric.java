package dev.arak.solver.supernodal.ranks;

import dev.arak.kernels.PivotCounts;
import dev.arak.kernels.PivotProduct;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.kernels.disk.DiskTraffic;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Task;
import dev.arak.solver.engine.TriangularForm;
import dev.arak.solver.post.Cluster;
import dev.arak.solver.post.Communicator;
import dev.arak.solver.post.Handles;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.vectors.Column;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/**
 * A factor that lies on several ranks, as the root has it.
 *
 * @param own the root's part
 * @param statistics of all ranks, the root first
 */
record RanksNumeric(
        Problem problem,
        NumericFactor own,
        List<RankStatistics> statistics,
        Communicator communicator,
        Handles.Handle handle)
        implements NumericFactor {
    @Override
    public Scaling scaling() {
        return own.scaling();
    }

    @Override
    public void solve(List<Column> b, Supplier<List<Column>> x, boolean transposed) {
        Command.SOLVE.give(
                communicator,
                handle,
                rank -> out -> {
                    out.putInt(b.size());
                    out.putBoolean(!b.isEmpty() && b.get(0).isComplex());
                    out.putBoolean(transposed);
                },
                () -> own.solve(b, x, transposed));
    }

    @Override
    public PivotProduct product() {
        PivotProduct product = new PivotProduct();
        Command.PRODUCT.give(communicator, handle, rank -> out -> {}, () -> product.include(own.product()));
        return product;
    }

    /** The other ranks do not see the root's matrix change. */
    @Override
    public boolean refill() {
        return false;
    }

    @Override
    public Optional<TriangularForm> triangles() {
        return Optional.empty();
    }

    @Override
    public void count(PivotCounts counts) {
        counts.clear();
        statistics.forEach(reported -> counts.add(reported.counts()));
    }

    @Override
    public long bytes() {
        return LongStream.of(bytesByRank()).sum();
    }

    @Override
    public long[] bytesByRank() {
        return statistics.stream().mapToLong(RankStatistics::bytes).toArray();
    }

    @Override
    public long bytesSent() {
        return statistics.stream().mapToLong(RankStatistics::bytesSent).sum();
    }

    /** That of the factorization alone. */
    @Override
    public DiskTraffic traffic() {
        return statistics.stream().map(RankStatistics::traffic).reduce(DiskTraffic.NONE, DiskTraffic::plus);
    }

    @Override
    public boolean isCompressed() {
        return statistics.stream().anyMatch(RankStatistics::isCompressed);
    }

    @Override
    public long savedOperations() {
        return statistics.stream().mapToLong(RankStatistics::savedOperations).sum();
    }

    /** The root's tasks. */
    @Override
    public Supplier<List<Task>> trace() {
        return own.trace();
    }

    @Override
    public void write(Encoder out) {
        throw Cluster.refusal("storing a factor");
    }

    /** The others learn of it with the next order. */
    @Override
    public void recycle() {
        communicator.handles.surrender(handle);
        own.recycle();
    }
}
