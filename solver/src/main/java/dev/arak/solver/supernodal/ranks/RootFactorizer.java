package dev.arak.solver.supernodal.ranks;

import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.kernels.bytes.Messaging;
import dev.arak.solver.engine.Attempt;
import dev.arak.solver.engine.Breakdown;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.machine.Log;
import dev.arak.solver.machine.Resources;
import dev.arak.solver.post.Communicator;
import dev.arak.solver.post.Handles;
import dev.arak.solver.post.Restart;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The root's side of the factorizations of one form and type of number. */
final class RootFactorizer {

    private final Communicator communicator;
    private final Handles.Handle handle;
    private final Distribution distribution;
    private final boolean expectsDelays;
    private final LocalEntries local;
    private final LocalFactorizer own;

    /** Only a round that has succeeded is sure to have brought the distribution to all. */
    private volatile boolean isKnown;

    RootFactorizer(Problem problem, boolean expectsDelays, Distribution distribution, Resources resources) {

        communicator = resources.cluster().communicator();
        handle = communicator.handles.issue();
        this.distribution = distribution;
        this.expectsDelays = expectsDelays;
        local = new LocalEntries(problem.matrix(), distribution, communicator.ranks());
        own = new LocalFactorizer(distribution, expectsDelays, communicator, resources);
    }

    NumericFactor factorize(Attempt attempt) {
        while (true) {
            try {
                return factorizeOnce(attempt);
            } catch (Restart restart) {
                Log.debug(
                        "ranks: all begin again, since one %s", restart.onCores ? "has lost a device" : "has to page");
            } catch (Breakdown inPart) {
                throw attempt.breakdown(inPart.unknown, inPart.growth);
            }
        }
    }

    private NumericFactor factorizeOnce(Attempt attempt) {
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
            return new RanksNumeric(attempt.problem(), made.get(0), statistics.toList(), communicator, factor);
        } catch (Throwable failure) {
            communicator.handles.surrender(factor);
            made.forEach(NumericFactor::recycle);
            throw failure;
        }
    }

    private Attempt localPart(Attempt whole, int rank) {
        return new Attempt(local.of(whole.problem(), rank), whole.scaling(), whole.numerics());
    }

    private void brief(Attempt localPart, Encoder out) {
        out.putInt(handle.number());
        out.putBoolean(!isKnown);
        if (!isKnown) {
            distribution.write(out);
            out.putBoolean(expectsDelays);
        }
        AttemptCodec.write(localPart, out);
    }
}
