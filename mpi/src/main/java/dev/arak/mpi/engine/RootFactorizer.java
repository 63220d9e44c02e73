package dev.arak.mpi.engine;

import dev.arak.Options;
import dev.arak.Prediction;
import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.kernels.bytes.Messaging;
import dev.arak.mpi.messages.Communicator;
import dev.arak.mpi.messages.Handles;
import dev.arak.solver.engine.Attempt;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Outcome;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.io.Sections;
import dev.arak.solver.machine.Log;
import dev.arak.solver.supernodal.Restart;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The root's side of the factorizations of one form and type of number. */
final class RootFactorizer {

    private final Communicator communicator;
    private final Handles.Handle handle;
    private final Distribution distribution;
    private final boolean expectsDelays;
    private final Options options;
    private final LocalEntries local;
    private final LocalFactorizer own;

    /** Only a round that has succeeded is sure to have brought the distribution to all. */
    private volatile boolean isKnown;

    RootFactorizer(
            Problem problem,
            boolean expectsDelays,
            Distribution distribution,
            Communicator communicator,
            Options options) {
        this.communicator = communicator;
        this.options = options;
        handle = communicator.handles.issue();
        this.distribution = distribution;
        this.expectsDelays = expectsDelays;
        local = new LocalEntries(problem.matrix(), distribution, communicator.ranks());
        own = new LocalFactorizer(distribution, expectsDelays, communicator, options);
    }

    Outcome factorize(Attempt attempt, Supplier<Prediction> prediction) {
        while (true) {
            try {
                return factorizeOnce(attempt, prediction);
            } catch (Restart restart) {
                Log.debug(
                        "ranks: all begin again, since one %s", restart.onCores ? "has lost a device" : "has to page");
            } catch (NoFactorException unwound) {
                return unwound.outcome();
            }
        }
    }

    private NumericFactor factorizeOnce(Attempt attempt, Supplier<Prediction> prediction) {
        Handles.Handle factor = communicator.handles.issue();
        List<NumericFactor> made = new ArrayList<>();
        long before = communicator.bytesSent();
        try {
            List<Decoder> replies = Command.FACTORIZE.give(
                    communicator,
                    factor,
                    rank -> out -> brief(localPart(attempt, rank), out),
                    () -> made.add(own.factorize(localPart(attempt, Messaging.ROOT))));
            isKnown = true;
            Stream<RankStatistics> statistics = Stream.concat(
                    Stream.of(RankStatistics.of(made.get(0), communicator.bytesSent() - before)),
                    replies.stream().map(RankStatistics::read));
            return new RanksNumeric(
                    attempt.problem(), made.get(0), statistics.toList(), communicator, factor, prediction);
        } catch (Throwable failure) {
            communicator.handles.surrender(factor);
            made.forEach(NumericFactor::recycle);
            throw failure;
        }
    }

    private Attempt localPart(Attempt whole, int rank) {
        return whole.of(local.of(whole.problem(), rank), whole.scaling(), null);
    }

    private void brief(Attempt localPart, Encoder out) {
        out.putInt(handle.number());
        out.putBoolean(!isKnown);
        if (!isKnown) {
            distribution.write(out);
            out.putBoolean(expectsDelays);
            Sections.write(options, out);
        }
        AttemptCodec.write(localPart, out);
    }
}
