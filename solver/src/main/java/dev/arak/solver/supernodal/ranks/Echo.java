package dev.arak.solver.supernodal.ranks;

import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.kernels.bytes.Mail;
import dev.arak.scheduler.Machine;
import dev.arak.solver.machine.Stopwatch;
import dev.arak.solver.post.Post;
import java.util.Arrays;
import java.util.function.Consumer;

/** Times the network between the root and the last rank, which a launcher puts farthest from it, as a factorization uses it. */
public final class Echo {
    private static final int SHORT_TRIPS = 2000;
    private static final int LONG_TRIPS = 40;
    private static final int LONG_DOUBLES = 1 << 19;

    private Echo() {}

    public static Machine.Bus measure(Post post) {
        double latency = medianSeconds(post, SHORT_TRIPS, 1) / 2;
        // Only the way out carries the numbers.
        double seconds = medianSeconds(post, LONG_TRIPS, LONG_DOUBLES);
        return new Machine.Bus(latency, (double) Double.BYTES * LONG_DOUBLES / seconds);
    }

    private static double medianSeconds(Post post, int trips, int doubles) {
        int last = post.ranks() - 1;
        double[] numbers = new double[doubles];
        double[] seconds = new double[trips];
        Order.ECHO.give(
                post,
                post.tickets.issue(),
                rank -> out -> out.putInt(rank == last ? trips : 0),
                () -> Arrays.setAll(
                        seconds,
                        trip -> Stopwatch.secondsOf(() -> {
                            post.send(last, trip, out -> out.putArray(numbers));
                            post.take(last, trip);
                        })));
        Arrays.sort(seconds);
        return seconds[trips / 2];
    }

    static Consumer<Encoder> answer(Post post, Decoder order) {
        int trips = order.getInt(0, SHORT_TRIPS, "the number of trips");
        for (int trip = 0; trip < trips; trip++) {
            post.take(Mail.ROOT, trip);
            post.send(Mail.ROOT, trip, out -> {});
        }
        return out -> {};
    }
}
