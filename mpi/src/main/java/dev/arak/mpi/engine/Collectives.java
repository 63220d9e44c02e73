package dev.arak.mpi.engine;

import dev.arak.Options;
import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.kernels.bytes.Messaging;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.mpi.messages.Communicator;
import dev.arak.mpi.messages.Transport;
import dev.arak.solver.engine.OptionsAccess;
import dev.arak.solver.io.Sections;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The calls that all ranks make together, on any transport. Each ends alike on every rank. */
public final class Collectives implements AutoCloseable {
    private static final long SUM = 0;
    private static final long BROADCAST = 1;

    private final Communicator communicator;
    private final CommandServer server;
    private final int cores;

    /** @param cores this rank's share of its machine */
    public Collectives(Transport transport, int cores) {
        communicator = new Communicator(transport);
        server = new CommandServer(communicator);
        this.cores = cores;
    }

    /** Returns options whose analyses predict for ranks that are not there. */
    public static Options imagine(Options options, int ranks, double bytesPerSecond) {
        if (ranks < 1 || ranks > RankCluster.MOST_IMAGINED) {
            throw new IllegalArgumentException(
                    "the ranks must number from 1 to " + RankCluster.MOST_IMAGINED + ", not " + ranks);
        }
        if (!(bytesPerSecond == 0 || (bytesPerSecond >= 1 && Double.isFinite(bytesPerSecond)))) {
            throw new IllegalArgumentException("a network cannot carry " + bytesPerSecond + " bytes a second");
        }
        return OptionsAccess.granted()
                .on(
                        options,
                        new RankCluster(new Messaging.Absent(Messaging.ROOT, ranks), bytesPerSecond),
                        Runtime.getRuntime().availableProcessors());
    }

    public boolean isInStep() {
        return communicator.isInStep();
    }

    public <T extends @Nullable Object> T onEach(Supplier<T> work) {
        return communicator.meet(work);
    }

    /** The root does the work with the options that it is given there, and the other ranks serve it with their own. */
    public <T> Optional<T> onRoot(Options options, Function<Options, ? extends @Nullable T> work) {
        return communicator.meet(() -> {
            Options spread = OptionsAccess.granted().on(options, new RankCluster(communicator, 0), cores);
            if (communicator.rank() == Messaging.ROOT) {
                return Optional.ofNullable(work.apply(spread));
            }
            server.serve(spread);
            return Optional.empty();
        });
    }

    public Optional<SparseMatrix> sum(SparseMatrix own) {
        return sum(own, Sections::write, Sections::readMatrix, (a, b) -> a.plus(1, b));
    }

    public Optional<DenseMatrix> sum(DenseMatrix own) {
        return sum(own, DenseCodec::write, DenseCodec::read, DenseCodec::sum);
    }

    /** Up a binomial tree, which fixes the order of the additions. */
    private <T> Optional<T> sum(
            T own, BiConsumer<T, Encoder> writer, Function<Decoder, T> reader, BinaryOperator<T> plus) {
        return communicator.meet(() -> {
            T sum = own;
            for (int child : children()) {
                sum = plus.apply(sum, reader.apply(communicator.take(child, SUM)));
            }
            T subtotal = sum;
            if (communicator.rank() == Messaging.ROOT) {
                return Optional.of(subtotal);
            }
            communicator.send(parent(), SUM, out -> writer.accept(subtotal, out));
            return Optional.empty();
        });
    }

    public DenseMatrix broadcast(@Nullable DenseMatrix roots) {
        return broadcast(roots, DenseCodec::write, DenseCodec::read);
    }

    public int broadcast(int roots) {
        return broadcast(roots, (value, out) -> out.putLong(value), in -> (int) in.getLong());
    }

    private <T> T broadcast(@Nullable T roots, BiConsumer<T, Encoder> writer, Function<Decoder, T> reader) {
        return communicator.meet(() -> {
            T value = communicator.rank() == Messaging.ROOT
                    ? Objects.requireNonNull(roots, "the root has nothing to broadcast")
                    : reader.apply(communicator.take(parent(), BROADCAST));
            for (int child : children()) {
                communicator.send(child, BROADCAST, out -> writer.accept(value, out));
            }
            return value;
        });
    }

    private int parent() {
        return communicator.rank() & (communicator.rank() - 1);
    }

    private int[] children() {
        int rank = communicator.rank();
        return IntStream.iterate(1, step -> (rank & step) == 0 && rank + step < communicator.ranks(), step -> 2 * step)
                .map(step -> rank + step)
                .toArray();
    }

    /** Lets go of this rank's parts of the root's factors. */
    @Override
    public void close() {
        server.close();
    }
}
