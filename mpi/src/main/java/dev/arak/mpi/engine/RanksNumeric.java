package dev.arak.mpi.engine;

import dev.arak.Prediction;
import dev.arak.TracedTask;
import dev.arak.kernels.PivotCounts;
import dev.arak.kernels.PivotProduct;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.mpi.messages.Communicator;
import dev.arak.mpi.messages.Handles;
import dev.arak.solver.engine.Cluster;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.TriangularForm;
import dev.arak.solver.engine.Usage;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.vectors.Column;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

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
        Handles.Handle handle,
        Supplier<Prediction> planned)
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

    /** The disk's traffic is that of the factorization alone. */
    @Override
    public Usage usage() {
        return statistics.stream()
                .map(RankStatistics::usage)
                .reduce(Usage::beside)
                .orElseThrow();
    }

    @Override
    public Prediction prediction() {
        return planned.get();
    }

    @Override
    public boolean isCompressed() {
        return statistics.stream().anyMatch(RankStatistics::isCompressed);
    }

    /** The root's tasks. */
    @Override
    public Supplier<List<TracedTask>> trace() {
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
