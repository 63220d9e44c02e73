package dev.arak.mpi.messages;

import dev.arak.kernels.bytes.Decoder;
import dev.arak.scheduler.Runner;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** The messages that have reached one rank, and who waits for which. Thread-safe. */
final class Mailbox {
    private final Map<Address, Queue<Packet>> unfinished = new HashMap<>();
    private final Map<Address, Queue<Queue<Packet>>> messages = new HashMap<>();
    private final Map<Address, Runnable> listeners = new HashMap<>();

    /** The rounds in which a rank has failed, and the meetings that one has left early, by their last round. */
    private final Set<Long> broken = ConcurrentHashMap.newKeySet();

    private volatile long round;

    long round() {
        return round;
    }

    /** Forgets all that belongs to earlier rounds. */
    synchronized void begin(long next) {
        round = next;
        Stream.of(unfinished, messages, listeners)
                .forEach(byAddress -> byAddress.keySet().removeIf(address -> address.round() < next));
        broken.removeIf(past -> past < next);
    }

    /** Takes the packets of each sender in their order. */
    void deliver(Packet packet) {
        store(packet).forEach(Runnable::run);
    }

    /** Returns the listeners that are due, which must not run under this lock. */
    private synchronized List<Runnable> store(Packet packet) {
        Address address = packet.address();
        if (address.round() < round) {
            return List.of();
        }
        if (address.topic() == Address.ABORT) {
            broken.add(address.round());
        } else {
            Queue<Packet> packets = unfinished.computeIfAbsent(address, unused -> new ArrayDeque<>());
            // A message that has lost a packet is of no use, so it only keeps the sign of that.
            if (packet.contents() == null) {
                packets.clear();
            }
            if (packets.isEmpty() || packets.element().contents() != null) {
                packets.add(packet);
            }
            if (!packet.isLast()) {
                return List.of();
            }
            messages.computeIfAbsent(address, unused -> new ArrayDeque<>()).add(unfinished.remove(address));
        }
        notifyAll();
        List<Address> due = isBroken() ? List.copyOf(listeners.keySet()) : List.of(address);
        return due.stream().map(listeners::remove).filter(Objects::nonNull).toList();
    }

    boolean isBroken() {
        return !broken.isEmpty() && (broken.contains(round) || isMeetingBroken());
    }

    boolean isMeetingBroken() {
        return broken.contains(Address.lastOfMeeting(round));
    }

    synchronized boolean has(Address address) {
        return messages.containsKey(address);
    }

    /** Runs the listener once the message is there, or the round is broken. */
    void expect(Address address, Runnable listener) {
        synchronized (this) {
            if (!has(address) && !isBroken()) {
                listeners.put(address, listener);
                return;
            }
        }
        listener.run();
    }

    /**
     * Waits for a message. It is empty if its sender has left without sending it, or once the test holds.
     *
     * @throws CancellationException if the thread is interrupted
     */
    synchronized Optional<Decoder> take(Address address, BooleanSupplier givesUp) {
        try {
            while (!has(address)) {
                if (givesUp.getAsBoolean() || has(Address.farewell(address.round(), address.sender()))) {
                    return Optional.empty();
                }
                wait();
            }
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            Runner.checkCancelled();
        }
        Queue<Queue<Packet>> waiting = Objects.requireNonNull(messages.get(address));
        Queue<Packet> message = waiting.remove();
        if (waiting.isEmpty()) {
            messages.remove(address);
        }
        return Optional.of(read(message));
    }

    /** Reads a short message, and leaves it there. */
    synchronized Optional<Decoder> peek(Address address) {
        return Optional.ofNullable(messages.get(address)).map(waiting -> read(new ArrayDeque<>(waiting.element())));
    }

    private static Decoder read(Queue<Packet> packets) {
        return new Decoder(new Decoder.Source() {
            @Override
            public ByteBuffer next() {
                ByteBuffer contents = packets.remove().contents();
                if (contents == null) {
                    throw new OutOfMemoryError("the heap has no room for a message from another rank");
                }
                return contents.duplicate().order(Packet.ORDER);
            }

            @Override
            public void await(long bytes) {}
        });
    }
}
