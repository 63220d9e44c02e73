package dev.arak.solver.supernodal;

import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Messaging;
import dev.arak.kernels.factor.Factor;
import dev.arak.kernels.factor.Ownership;
import dev.arak.kernels.factor.Sweep;
import dev.arak.scheduler.IntList;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * Carries one sweep's numbers between ranks. The root deals the right-hand sides and gathers the solutions. Where a group
 * and its parent have different owners, its slots go up and the solution on their rows comes down, each with the entries
 * of the pivots that the group delayed.
 */
final class SweepTransfers {
    private static final long COLUMNS = -1;

    private final Factor factor;
    private final Sweep sweep;
    private final Ownership ownership;
    private final Messaging messaging;

    /** The unknowns that each group of another rank has delayed. */
    private final Map<SweepGroup, int[]> delayedUnknowns = new ConcurrentHashMap<>();

    SweepTransfers(Factor factor, Sweep sweep) {
        this.factor = factor;
        this.sweep = sweep;
        ownership = factor.shape().ownership();
        messaging = ownership.messaging();
    }

    /** Opens the gate of a group's task once the message that it needs is there. */
    void expect(SweepGroup group, Runnable gate) {
        messaging.expect(group.owner == ownership.rank() ? group.parentsOwner() : group.owner, group.index, gate);
    }

    void deal() {
        if (ownership.rank() != Messaging.ROOT) {
            sweep.read(columnsOf(ownership.rank()), false, messaging.take(Messaging.ROOT, COLUMNS));
            return;
        }
        IntStream.range(1, ownership.ranks())
                .forEach(rank -> messaging.send(rank, COLUMNS, out -> sweep.write(columnsOf(rank), false, out)));
    }

    void gather() {
        if (ownership.rank() != Messaging.ROOT) {
            messaging.send(Messaging.ROOT, COLUMNS, out -> sweep.write(columnsOf(ownership.rank()), true, out));
            return;
        }
        IntStream.range(1, ownership.ranks())
                .forEach(rank -> sweep.read(columnsOf(rank), true, messaging.take(rank, COLUMNS)));
    }

    private int[] columnsOf(int rank) {
        PanelLayout layout = factor.shape().layout();
        IntList columns = new IntList();
        for (int panel = 0; panel < layout.panels(); panel++) {
            for (int j = 0; ownership.owner(panel) == rank && j < layout.width(panel); j++) {
                columns.add(layout.firstColumn(panel) + j);
            }
        }
        return columns.toArray();
    }

    void sendUp(SweepGroup group, boolean transposed) {
        messaging.send(group.parentsOwner(), group.index, out -> {
            int[] equations = delayed(group, transposed ? 1 : 0);
            out.putArray(equations);
            out.putArray(delayed(group, transposed ? 0 : 1));
            sweep.write(equations, false, out);
            sweep.write(IntStream.range(group.fromSlot, group.toSlot).toArray(), false, out);
        });
    }

    void receiveUp(SweepGroup group) {
        Decoder in = messaging.take(group.owner, group.index);
        int[] equations = in.getIntArray();
        delayedUnknowns.put(group, in.getIntArray());
        sweep.read(equations, false, in);
        sweep.read(IntStream.range(group.fromSlot, group.toSlot).toArray(), false, in);
    }

    void sendDown(SweepGroup group) {
        messaging.send(group.owner, group.index, out -> {
            sweep.write(Objects.requireNonNull(delayedUnknowns.get(group)), true, out);
            sweep.write(group.rows, true, out);
        });
    }

    void receiveDown(SweepGroup group, boolean transposed) {
        Decoder in = messaging.take(group.parentsOwner(), group.index);
        sweep.read(delayed(group, transposed ? 0 : 1), true, in);
        sweep.read(group.rows, true, in);
    }

    private int[] delayed(SweepGroup group, int side) {
        return IntStream.range(group.fromPanel, group.toPanel)
                .filter(panel -> factor.shape().layout().parent(panel) >= group.toPanel)
                .flatMap(panel -> IntStream.of(factor.delayed(panel, side)))
                .toArray();
    }
}
