package dev.arak.cli.output;

import dev.arak.Options;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;

/** On a terminal, shows a bar while a long factorization runs. */
public final class Progress {
    /** A shorter factorization is over before anyone could read a bar, and loading one would slow it down. */
    private static final double LEAST_SECONDS = 1;

    private final Streams streams;
    private volatile DoubleConsumer listener = share -> {};

    public Progress(Streams streams, Options.Builder options) {
        this.streams = streams;
        if (streams.isTerminal) {
            options.progress(share -> listener.accept(share));
        }
    }

    public <T> T during(double predictedSeconds, Supplier<T> factorization) {
        if (!streams.isTerminal || predictedSeconds < LEAST_SECONDS) {
            return factorization.get();
        }
        try (TimeLeftBar bar = new TimeLeftBar(streams.err, predictedSeconds)) {
            listener = bar::advanceTo;
            return factorization.get();
        }
    }
}
