package dev.arak.solver.supernodal.ranks;

import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.kernels.bytes.Mail;
import dev.arak.solver.engine.Attempt;
import dev.arak.solver.engine.Breakdown;
import dev.arak.solver.engine.Numeric;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.machine.Log;
import dev.arak.solver.machine.Resources;
import dev.arak.solver.post.Post;
import dev.arak.solver.post.Restart;
import dev.arak.solver.post.Tickets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The root's side of the factorizations of one form and type of number. */
final class Campaign {

    private final Post post;
    private final Tickets.Ticket ticket;
    private final Blueprint blueprint;
    private final boolean expectsDelays;
    private final Portions portions;
    private final Part own;

    /** Only a round that has succeeded is sure to have brought the blueprint to all. */
    private volatile boolean isKnown;

    Campaign(Problem problem, boolean expectsDelays, Blueprint blueprint, Resources resources) {

        post = resources.cluster().post();
        ticket = post.tickets.issue();
        this.blueprint = blueprint;
        this.expectsDelays = expectsDelays;
        portions = new Portions(problem.matrix(), blueprint, post.ranks());
        own = new Part(blueprint, expectsDelays, post, resources);
    }

    Numeric factorize(Attempt attempt) {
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

    private Numeric factorizeOnce(Attempt attempt) {
        Tickets.Ticket factor = post.tickets.issue();
        List<Numeric> made = new ArrayList<>();
        long before = post.bytesSent();
        try {
            List<Decoder> replies = Order.FACTORIZE.give(
                    post,
                    factor,
                    rank -> out -> brief(portion(attempt, rank), out),
                    () -> made.add(own.factorize(portion(attempt, Mail.ROOT))));
            isKnown = true;
            Stream<Tally> tallies = Stream.concat(
                    Stream.of(Tally.of(made.get(0), post.bytesSent() - before)),
                    replies.stream().map(Tally::read));
            return new RanksNumeric(attempt.problem(), made.get(0), tallies.toList(), post, factor);
        } catch (Throwable failure) {
            post.tickets.surrender(factor);
            made.forEach(Numeric::recycle);
            throw failure;
        }
    }

    private Attempt portion(Attempt whole, int rank) {
        return new Attempt(portions.of(whole.problem(), rank), whole.scaling(), whole.numerics());
    }

    private void brief(Attempt portion, Encoder out) {
        out.putInt(ticket.number());
        out.putBoolean(!isKnown);
        if (!isKnown) {
            blueprint.write(out);
            out.putBoolean(expectsDelays);
        }
        AttemptCodec.write(portion, out);
    }
}
