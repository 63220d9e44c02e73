package dev.arak.mpi.engine;

import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.mpi.messages.Communicator;
import dev.arak.mpi.messages.Handles;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** What the root asks of the other ranks. Each order names all that they are still to keep, and then its subject. */
enum Command {
    FACTORIZE,
    SOLVE,
    PRODUCT,

    /** Sends back what the root sends, to time the network. */
    ECHO;

    /** Returns the replies. */
    List<Decoder> give(
            Communicator communicator,
            Handles.Handle factor,
            IntFunction<Consumer<Encoder>> details,
            Runnable ownPart) {
        return communicator.round(
                rank -> out -> {
                    out.putArray(communicator.handles.numbers());
                    out.putName(this);
                    out.putInt(factor.number());
                    details.apply(rank).accept(out);
                },
                ownPart);
    }
}
