package dev.arak.solver.supernodal.ranks;

import java.util.function.Consumer;
import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import java.util.function.IntFunction;
import java.util.List;
import dev.arak.solver.post.Post;
import dev.arak.solver.post.Tickets;
/** What the root asks of the other ranks. Each order names all that they are still to keep, and then its subject. */
enum Order {
    FACTORIZE,
    SOLVE,
    PRODUCT;

    /** Returns the replies. */
    List<Decoder> give(Post post, Tickets.Ticket factor, IntFunction<Consumer<Encoder>> details, Runnable ownPart) {
        return post.round(
                rank -> out -> {
                    out.putArray(post.tickets.numbers());
                    out.putName(this);
                    out.putInt(factor.number());
                    details.apply(rank).accept(out);
                },
                ownPart);
    }
}
