package dev.arak.mpi.engine;

import dev.arak.Options;
import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.mpi.messages.Communicator;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.OptionsAccess;
import dev.arak.solver.io.Sections;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.vectors.Column;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A rank other than the root: it keeps its parts of analyses and factors, and follows {@link Command orders} on them. */
final class CommandServer implements AutoCloseable {
    private final Communicator communicator;
    private final Map<Integer, LocalFactorizer> parts = new HashMap<>();
    private final Map<Integer, NumericFactor> factors = new HashMap<>();

    CommandServer(Communicator communicator) {
        this.communicator = communicator;
    }

    /** Returns when the root leaves the meeting. */
    void serve(Options own) {
        communicator.serve(in -> {
            try {
                return follow(in, own);
            } catch (OutOfMemoryError full) {
                throw LocalFactorizer.onRank(communicator.rank(), Heap.exhausted(full));
            }
        });
    }

    private Consumer<Encoder> follow(Decoder in, Options own) {
        keepOnly(IntStream.of(in.getIntArray()).boxed().collect(Collectors.toSet()));
        Command order = in.getName(Command.class);
        int handle = readTicket(in);
        return switch (order) {
            case FACTORIZE -> factorize(handle, in, own)::write;
            case SOLVE -> withoutReply(handle, factor -> solve(factor, in));
            case PRODUCT -> withoutReply(handle, NumericFactor::product);
            case ECHO -> PingPong.answer(communicator, in);
        };
    }

    private static int readTicket(Decoder in) {
        return in.getInt(0, Integer.MAX_VALUE, "a ticket");
    }

    private void keepOnly(Set<Integer> handles) {
        for (int handle : List.copyOf(factors.keySet())) {
            if (!handles.contains(handle)) {
                Objects.requireNonNull(factors.remove(handle)).recycle();
            }
        }
        parts.keySet().retainAll(handles);
    }

    private RankStatistics factorize(int handle, Decoder in, Options own) {
        int shape = readTicket(in);
        if (in.getBoolean()) {
            Distribution distribution = Distribution.read(in);
            boolean expectsDelays = in.getBoolean();
            Options roots =
                    Sections.readOptions(distribution.structure().layout().order(), Sections.VERSION, in);
            parts.computeIfAbsent(
                    shape,
                    unused -> new LocalFactorizer(
                            distribution,
                            expectsDelays,
                            communicator,
                            OptionsAccess.granted().withNumericsOf(own, roots)));
        }
        long before = communicator.bytesSent();
        NumericFactor factor = Objects.requireNonNull(parts.get(shape)).factorize(AttemptCodec.read(in));
        factors.put(handle, factor);
        return RankStatistics.of(factor, communicator.bytesSent() - before);
    }

    private Consumer<Encoder> withoutReply(int handle, Consumer<NumericFactor> action) {
        action.accept(Objects.requireNonNull(factors.get(handle)));
        return out -> {};
    }

    /** The sweeps get the right-hand sides from the root and give it the solutions, so these only stand in for them. */
    private static void solve(NumericFactor factor, Decoder in) {
        int count = in.getInt(0, Integer.MAX_VALUE, "the number of right-hand sides");
        int order = factor.problem().matrix().rows();
        int imaginary = in.getBoolean() ? order : 0;
        Supplier<List<Column>> blanks =
                () -> Collections.nCopies(count, new Column(new double[order], new double[imaginary], 0, order, 1));
        List<Column> x = blanks.get();
        factor.solve(blanks.get(), () -> x, in.getBoolean());
    }

    @Override
    public void close() {
        keepOnly(Set.of());
    }
}
