package dev.arak.mpi.messages;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps the transport going while other threads compute, and puts each sender's packets back in order. */
final class ProgressEngine {
    /** A sender waits once so many packets are in line, which bounds their memory. */
    private static final int LONGEST_LINE = 32;

    private static final int RESERVE_BYTES = 3 << 20;

    /** After a quiet spell the progress sleeps for an eighth of it, within these bounds, and leaves the core to others. */
    private static final long SHORTEST_NAP_NANOS = 10_000;

    private static final long LONGEST_NAP_NANOS = 1_000_000;

    @SuppressWarnings("ArrayRecordComponent")
    private record Outgoing(int receiver, byte[] bytes) {}

    private final Transport transport;
    private final Consumer<Packet> inbox;
    private final Queue<Outgoing> line = new ConcurrentLinkedQueue<>();
    private final Semaphore places = new Semaphore(LONGEST_LINE);
    private final long[] sent;
    private final long[] delivered;
    private final List<Map<Long, Packet>> early;
    private volatile @Nullable Thread thread;

    /** Given up when a packet finds the heap full, so that this rank can still tell the others. */
    @SuppressWarnings("UnusedVariable")
    private byte @Nullable [] reserve;

    ProgressEngine(Transport transport, Consumer<Packet> inbox) {
        this.transport = transport;
        this.inbox = inbox;
        sent = new long[transport.ranks()];
        delivered = new long[transport.ranks()];
        early = Stream.<Map<Long, Packet>>generate(HashMap::new)
                .limit(transport.ranks())
                .toList();
    }

    /** From any thread but the one that {@linkplain #run pumps}. */
    void send(int receiver, byte[] packet) {
        Outgoing outgoing = new Outgoing(receiver, packet);
        places.acquireUninterruptibly();
        line.add(outgoing);
        wake();
    }

    void wake() {
        LockSupport.unpark(thread);
    }

    /** Pumps on the calling thread until all is sent and the test holds. An interrupt is passed on, and kept. */
    void run(BooleanSupplier isOver, Runnable onInterrupt) {
        thread = Thread.currentThread();
        reserve = reserve != null ? reserve : new byte[RESERVE_BYTES];
        boolean wasInterrupted = false;
        for (long active = System.nanoTime(); !(isOver.getAsBoolean() && line.isEmpty() && transport.isFlushed()); ) {
            boolean hasSent = sendNext();
            if (receiveNext() || hasSent) {
                active = System.nanoTime();
            } else {
                LockSupport.parkNanos(
                        Math.max(SHORTEST_NAP_NANOS, Math.min(LONGEST_NAP_NANOS, (System.nanoTime() - active) / 8)));
            }
            if (Thread.interrupted()) {
                wasInterrupted = true;
                onInterrupt.run();
            }
        }
        if (wasInterrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean sendNext() {
        Outgoing next = line.peek();
        if (next == null) {
            return false;
        }
        Packet.number(next.bytes, sent[next.receiver]);
        if (!transport.offer(next.receiver, next.bytes)) {
            return false;
        }
        sent[next.receiver]++;
        line.remove();
        places.release();
        return true;
    }

    private boolean receiveNext() {
        ByteBuffer bytes = transport.poll();
        if (bytes == null) {
            return false;
        }
        Packet packet = Packet.decode(bytes, () -> reserve = null);
        int sender = packet.address().sender();
        early.get(sender).put(packet.number(), packet);
        for (Packet due; (due = early.get(sender).remove(delivered[sender])) != null; delivered[sender]++) {
            inbox.accept(due);
        }
        return true;
    }
}
