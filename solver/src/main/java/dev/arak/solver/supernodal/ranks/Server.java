package dev.arak.solver.supernodal.ranks;

import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.solver.engine.Numeric;
import dev.arak.solver.machine.Resources;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.post.Post;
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

/** A rank other than the root: it keeps its parts of analyses and factors, and follows {@link Order orders} on them. */
public final class Server implements AutoCloseable {
    private final Post post;
    private final Map<Integer, Part> parts = new HashMap<>();
    private final Map<Integer, Numeric> factors = new HashMap<>();

    public Server(Post post) {
        this.post = post;
    }

    /** Returns when the root leaves the meeting. */
    public void serve(Resources resources) {
        post.serve(in -> {
            try {
                return follow(in, resources);
            } catch (OutOfMemoryError full) {
                throw Heap.exhausted(full).at("rank " + post.rank());
            }
        });
    }

    private Consumer<Encoder> follow(Decoder in, Resources resources) {
        keepOnly(IntStream.of(in.getIntArray()).boxed().collect(Collectors.toSet()));
        Order order = in.getName(Order.class);
        int ticket = readTicket(in);
        return switch (order) {
            case FACTORIZE -> factorize(ticket, in, resources)::write;
            case SOLVE -> withoutReply(ticket, factor -> solve(factor, in));
            case PRODUCT -> withoutReply(ticket, Numeric::product);
            case ECHO -> Echo.answer(post, in);
        };
    }

    private static int readTicket(Decoder in) {
        return in.getInt(0, Integer.MAX_VALUE, "a ticket");
    }

    private void keepOnly(Set<Integer> tickets) {
        for (int ticket : List.copyOf(factors.keySet())) {
            if (!tickets.contains(ticket)) {
                Objects.requireNonNull(factors.remove(ticket)).recycle();
            }
        }
        parts.keySet().retainAll(tickets);
    }

    private Tally factorize(int ticket, Decoder in, Resources resources) {
        int shape = readTicket(in);
        if (in.getBoolean()) {
            Blueprint blueprint = Blueprint.read(in);
            boolean expectsDelays = in.getBoolean();
            parts.computeIfAbsent(shape, unused -> new Part(blueprint, expectsDelays, post, resources));
        }
        long before = post.bytesSent();
        Numeric factor = Objects.requireNonNull(parts.get(shape)).factorize(AttemptCodec.read(in));
        factors.put(ticket, factor);
        return Tally.of(factor, post.bytesSent() - before);
    }

    private Consumer<Encoder> withoutReply(int ticket, Consumer<Numeric> action) {
        action.accept(Objects.requireNonNull(factors.get(ticket)));
        return out -> {};
    }

    /** The sweeps get the right-hand sides from the root and give it the solutions, so these only stand in for them. */
    private static void solve(Numeric factor, Decoder in) {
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
