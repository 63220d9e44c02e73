package dev.arak.solver.supernodal.ranks;

import dev.arak.kernels.PivotCounts;
import dev.arak.kernels.PivotProduct;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.kernels.disk.DiskTraffic;
import dev.arak.solver.engine.Numeric;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Task;
import dev.arak.solver.post.Cluster;
import dev.arak.solver.post.Post;
import dev.arak.solver.post.Tickets;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.triangles.Triangles;
import dev.arak.solver.vectors.Column;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/**
 * A factor that lies on several ranks, as the root has it.
 *
 * @param own the root's part
 * @param tallies of all ranks, the root first
 */
record RanksNumeric(Problem problem, Numeric own, List<Tally> tallies, Post post, Tickets.Ticket ticket)
        implements Numeric {
    @Override
    public Scaling scaling() {
        return own.scaling();
    }

    @Override
    public void solve(List<Column> b, Supplier<List<Column>> x, boolean transposed) {
        Order.SOLVE.give(
                post,
                ticket,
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
        Order.PRODUCT.give(post, ticket, rank -> out -> {}, () -> product.include(own.product()));
        return product;
    }

    /** The other ranks do not see the root's matrix change. */
    @Override
    public boolean refill() {
        return false;
    }

    @Override
    public Optional<Triangles> triangles() {
        return Optional.empty();
    }

    @Override
    public void count(PivotCounts counts) {
        counts.clear();
        tallies.forEach(tally -> counts.add(tally.counts()));
    }

    @Override
    public long bytes() {
        return LongStream.of(bytesByRank()).sum();
    }

    @Override
    public long[] bytesByRank() {
        return tallies.stream().mapToLong(Tally::bytes).toArray();
    }

    @Override
    public long bytesSent() {
        return tallies.stream().mapToLong(Tally::bytesSent).sum();
    }

    /** That of the factorization alone. */
    @Override
    public DiskTraffic traffic() {
        return tallies.stream().map(Tally::traffic).reduce(DiskTraffic.NONE, DiskTraffic::plus);
    }

    @Override
    public boolean isCompressed() {
        return tallies.stream().anyMatch(Tally::isCompressed);
    }

    @Override
    public long savedOperations() {
        return tallies.stream().mapToLong(Tally::savedOperations).sum();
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
        post.tickets.surrender(ticket);
        own.recycle();
    }
}
