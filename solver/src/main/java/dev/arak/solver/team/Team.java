package dev.arak.solver.team;

import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.kernels.bytes.Mail;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.post.Cluster;
import dev.arak.solver.post.Post;
import dev.arak.solver.post.Wire;
import dev.arak.solver.sections.Sections;
import dev.arak.solver.supernodal.ranks.Server;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The calls that all ranks make together, on any wire. Each ends alike on every rank. */
public final class Team implements AutoCloseable {
    private static final long SUM = 0;
    private static final long BROADCAST = 1;

    private final Post post;
    private final Server server;
    private final int cores;

    /** @param cores this rank's share of its machine */
    public Team(Wire wire, int cores) {
        post = new Post(wire);
        server = new Server(post);
        this.cores = cores;
    }

    /** Returns options whose analyses predict for ranks that are not there. */
    public static <O> O imagine(Class<O> type, O options, int ranks, double bytesPerSecond) {
        if (ranks < 1 || ranks > Cluster.MOST_IMAGINED) {
            throw new IllegalArgumentException(
                    "the ranks must number from 1 to " + Cluster.MOST_IMAGINED + ", not " + ranks);
        }
        if (!(bytesPerSecond == 0 || (bytesPerSecond >= 1 && Double.isFinite(bytesPerSecond)))) {
            throw new IllegalArgumentException("a network cannot carry " + bytesPerSecond + " bytes a second");
        }
        return type.cast(OptionsAccess.granted()
                .on(
                        options,
                        new Cluster(new Mail.Absent(Mail.ROOT, ranks), bytesPerSecond),
                        Runtime.getRuntime().availableProcessors()));
    }

    public boolean isInStep() {
        return post.isInStep();
    }

    public <T extends @Nullable Object> T onEach(Supplier<T> work) {
        return post.meet(work);
    }

    /** The root does the work with the options that it is given there, and the other ranks serve it with their own. */
    public <O, T> Optional<T> onRoot(Class<O> type, O options, Function<O, ? extends @Nullable T> work) {
        return post.meet(() -> {
            O spread = type.cast(OptionsAccess.granted().on(options, new Cluster(post, 0), cores));
            if (post.rank() == Mail.ROOT) {
                return Optional.ofNullable(work.apply(spread));
            }
            server.serve(OptionsAccess.granted().resources(spread));
            return Optional.empty();
        });
    }

    public Optional<SparseMatrix> sum(SparseMatrix own) {
        return sum(own, Sections::write, Sections::readMatrix, (a, b) -> a.plus(1, b));
    }

    public Optional<DenseMatrix> sum(DenseMatrix own) {
        return sum(own, DenseParcel::write, DenseParcel::read, DenseParcel::sum);
    }

    /** Up a binomial tree, which fixes the order of the additions. */
    private <T> Optional<T> sum(
            T own, BiConsumer<T, Encoder> writer, Function<Decoder, T> reader, BinaryOperator<T> plus) {
        return post.meet(() -> {
            T sum = own;
            for (int child : children()) {
                sum = plus.apply(sum, reader.apply(post.take(child, SUM)));
            }
            T subtotal = sum;
            if (post.rank() == Mail.ROOT) {
                return Optional.of(subtotal);
            }
            post.send(parent(), SUM, out -> writer.accept(subtotal, out));
            return Optional.empty();
        });
    }

    public DenseMatrix broadcast(@Nullable DenseMatrix roots) {
        return broadcast(roots, DenseParcel::write, DenseParcel::read);
    }

    public int broadcast(int roots) {
        return broadcast(roots, (value, out) -> out.putLong(value), in -> (int) in.getLong());
    }

    private <T> T broadcast(@Nullable T roots, BiConsumer<T, Encoder> writer, Function<Decoder, T> reader) {
        return post.meet(() -> {
            T value = post.rank() == Mail.ROOT
                    ? Objects.requireNonNull(roots, "the root has nothing to broadcast")
                    : reader.apply(post.take(parent(), BROADCAST));
            for (int child : children()) {
                post.send(child, BROADCAST, out -> writer.accept(value, out));
            }
            return value;
        });
    }

    private int parent() {
        return post.rank() & (post.rank() - 1);
    }

    private int[] children() {
        int rank = post.rank();
        return IntStream.iterate(1, step -> (rank & step) == 0 && rank + step < post.ranks(), step -> 2 * step)
                .map(step -> rank + step)
                .toArray();
    }

    /** Lets go of this rank's parts of the root's factors. */
    @Override
    public void close() {
        server.close();
    }
}
