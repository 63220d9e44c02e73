package dev.arak.mpi.engine;

import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.kernels.bytes.Messaging;
import dev.arak.mpi.messages.Communicator;
import dev.arak.scheduler.Machine;
import dev.arak.solver.machine.Stopwatch;
import java.util.Arrays;
import java.util.function.Consumer;

/** Times the network between the root and the last rank, which a launcher puts farthest from it, as a factorization uses it. */
final class PingPong {
    private static final int SHORT_TRIPS = 2000;
    private static final int LONG_TRIPS = 40;
    private static final int LONG_DOUBLES = 1 << 19;

    private PingPong() {}

    static Machine.Bus measure(Communicator communicator) {
        double latency = medianSeconds(communicator, SHORT_TRIPS, 1) / 2;
        // Only the way out carries the numbers.
        double seconds = medianSeconds(communicator, LONG_TRIPS, LONG_DOUBLES);
        return new Machine.Bus(latency, (double) Double.BYTES * LONG_DOUBLES / seconds);
    }

    private static double medianSeconds(Communicator communicator, int trips, int doubles) {
        int last = communicator.ranks() - 1;
        double[] numbers = new double[doubles];
        double[] seconds = new double[trips];
        Command.ECHO.give(
                communicator,
                communicator.handles.issue(),
                rank -> out -> out.putInt(rank == last ? trips : 0),
                () -> Arrays.setAll(
                        seconds,
                        trip -> Stopwatch.secondsOf(() -> {
                            communicator.send(last, trip, out -> out.putArray(numbers));
                            communicator.take(last, trip);
                        })));
        Arrays.sort(seconds);
        return seconds[trips / 2];
    }

    static Consumer<Encoder> answer(Communicator communicator, Decoder order) {
        int trips = order.getInt(0, SHORT_TRIPS, "the number of trips");
        for (int trip = 0; trip < trips; trip++) {
            communicator.take(Messaging.ROOT, trip);
            communicator.send(Messaging.ROOT, trip, out -> {});
        }
        return out -> {};
    }
}
