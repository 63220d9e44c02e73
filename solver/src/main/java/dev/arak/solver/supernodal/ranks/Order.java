package dev.arak.solver.supernodal.ranks;

import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.solver.post.Post;
import dev.arak.solver.post.Tickets;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** What the root asks of the other ranks. Each order names all that they are still to keep, and then its subject. */
enum Order {
    FACTORIZE,
    SOLVE,
    PRODUCT,

    /** Sends back what the root sends, to time the network. */
    ECHO;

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
