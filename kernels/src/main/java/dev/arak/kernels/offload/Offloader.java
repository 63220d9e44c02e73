package dev.arak.kernels.offload;

import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.Updates;
import dev.arak.kernels.bytes.Pool;
import dev.arak.kernels.bytes.Pool.Segment;
import dev.arak.kernels.factor.FactorBuilder;
import dev.arak.kernels.factor.PanelImages;
import dev.arak.kernels.opencl.ClProgram;
import dev.arak.kernels.opencl.ClSession;
import dev.arak.kernels.opencl.OpenClException;
import dev.arak.kernels.opencl.Traffic;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Does tasks of one factorization on one device, for one thread. When a task returns, the host has all its results.
 * Any method may throw an {@link OpenClException}, which leaves the factor half made and the device of no more use.
 */
public final class Offloader implements AutoCloseable {
    /** Transfers of this size run at the bus's full speed. */
    private static final long USUAL_STAGING_BYTES = 16 << 20;

    /** So many cores copy as fast as a bus. */
    private static final int MOST_COURIERS = 6;

    /** Panels under way, their sources, and the gaps between them. */
    private static final int STAGINGS_IN_POOL = 6;

    /** Where not all panels fit the pool, those under way take at most one of this many parts. */
    private static final int PARTS_OF_A_SHORT_POOL = 3;

    public enum Phase {
        UPDATE,
        DIAGONAL,
        SOLVE
    }

    /** For calibration: is told how long each launch kept the device busy. */
    public interface Timer {
        void measured(Phase phase, List<Target> targets, double seconds);
    }

    private final PanelLayout layout;
    private final Updates updates;
    private final PanelImages images;
    private final Geometry geometry;
    private final ClSession session;
    private final Banks banks;
    private final Pool pool;
    private final Tables tables;
    private final Launcher launcher;
    private final Residents residents;
    private final Couriers couriers;
    private final int longestPiece;
    private @Nullable Timer timer;
    private boolean handedOver;

    public Offloader(ClProgram program, FactorBuilder builder, Updates updates, Allowance allowance, Traffic traffic) {
        this.updates = updates;
        layout = builder.shape().layout();
        images = builder.images();
        geometry = new Geometry(layout, program.type, builder.shape().form());
        IntSummaryStatistics lines =
                IntStream.range(0, layout.panels()).map(geometry::plannedLines).summaryStatistics();
        int threads = Math.min(allowance.threads(), MOST_COURIERS);
        int gates = ClSession.ENTRANCES + threads;
        long total = lines.getSum() * ClSession.LINE_BYTES;
        long usable = allowance.memoryBytes() - Tables.bytes(geometry, updates, builder.entries());
        long least = Math.max(ClSession.bytes(lines.getMax()), (long) Launcher.JOB_BYTES * layout.panels());
        // Delayed pivots widen panels, hence the factor of two.
        long wanted = Math.max(Math.min(USUAL_STAGING_BYTES, 2 * total), 2 * least);
        long staging = Math.min(
                        Math.min(wanted, 1 << 30),
                        Math.min(usable / (gates + STAGINGS_IN_POOL), allowance.largestBufferBytes() / 2))
                & -ClSession.LINE_BYTES;
        if (staging < least) {
            throw new OpenClException("too little of its memory may be used");
        }
        session = new ClSession(program, (int) staging, traffic, allowance.beforeCall());
        try {
            tables = new Tables(session, geometry, updates, builder.entries());
            long ample = total + total / 4 + STAGINGS_IN_POOL * staging;
            banks = Banks.allocate(
                    session,
                    Math.min(ample, usable - gates * staging) + allowance.skippedBytes(),
                    PARTS_OF_A_SHORT_POOL * staging,
                    allowance.largestBufferBytes());
            long poolLines = (long) banks.lines() * banks.buffers().size();
            longestPiece = (int) Math.min(
                    banks.lines(),
                    poolLines * ClSession.LINE_BYTES > total + 2 * staging + allowance.skippedBytes()
                            ? lines.getSum()
                            : poolLines / PARTS_OF_A_SHORT_POOL);
            pool = new Pool(banks.buffers().size(), banks.lines());
            if (allowance.skippedBytes() > 0) {
                allocate(ClSession.lines(allowance.skippedBytes()));
            }
            launcher = new Launcher(session, geometry, banks, tables, builder.pivoting());
            residents = new Residents(geometry, images, pool, banks, tables, session);
            couriers = new Couriers(session, banks, builder::images, threads, allowance.executor());
        } catch (Throwable failure) {
            session.close();
            throw failure;
        }
    }

    /** From now on launches wait for each other, and heads have theirs to themselves. */
    public void time(Timer listener) {
        timer = listener;
    }

    /** Adds a range of updates to the host's tile. */
    public void sum(Target tile) {
        Segment sums = allocate(geometry.sumLines(tile));
        tables.place(tile.panel(), sums.line, 0, 0);
        update(List.of(), List.of(tile));
        fetchSums(tile, true);
        couriers.deliverAll();
        pool.free(sums);
    }

    /**
     * Makes a range of panels final.
     *
     * @param host factors a panel that has all its updates, and whose pivots the device cannot find
     * @param afterRound may throw, to stop the work
     */
    public void factor(int from, int to, IntConsumer host, Runnable afterRound) {
        for (int first = from, end = from; first < to; first = end) {
            int lines = 0;
            while (end < to && geometry.plannedLines(end) <= longestPiece - lines) {
                lines += geometry.plannedLines(end++);
            }
            Segment piece = allocate(lines);
            List<Round> rounds = Round.of(layout, updates, first, end);
            place(rounds, piece);
            for (Round round : rounds) {
                run(round, piece, host);
                afterRound.run();
            }
            couriers.deliverAll();
            pool.letGo(piece);
        }
    }

    /** The finished factor, if the device has made all of it and still has it. That then owns the device's memory. */
    public Optional<DeviceFactor> handOver() {
        if (session.traffic.panelsOut < layout.panels() || session.traffic.panelsIn > 0 || !residents.hasAll()) {
            return Optional.empty();
        }
        DeviceFactor factor = new DeviceFactor(
                session, geometry, tables.arguments(banks), Round.of(layout, updates, 0, layout.panels()));
        handedOver = true;
        return Optional.of(factor);
    }

    private Segment allocate(int lines) {
        return Objects.requireNonNull(pool.allocate(lines));
    }

    /** Round after round, so that each one's results leave together. */
    private void place(List<Round> rounds, Segment piece) {
        int line = piece.line;
        for (Round round : rounds) {
            for (Target target : round.due()) {
                tables.place(target.panel(), line, layout.width(target.panel()), layout.width(target.panel()));
                line += geometry.plannedLines(target.panel());
            }
        }
    }

    private void run(Round round, Segment piece, IntConsumer host) {
        List<Target> heads = round.due().stream()
                .filter(target -> !images.inherits(target.panel()))
                .toList();
        couriers.dispatch();
        update(List.of(), round.due());
        update(heads, round.ahead());
        timed(Phase.SOLVE, heads, () -> launcher.solveRows(heads));
        BitSet rejected = launcher.rejected(heads.size());
        List<Target> returned = new ArrayList<>();
        for (int head = 0; head < heads.size(); head++) {
            int panel = heads.get(head).panel();
            if (rejected.get(head)) {
                returned.add(Target.whole(layout, updates, panel));
            } else {
                residents.add(panel, piece);
                couriers.add(
                        tables.line(panel), geometry.plannedLines(panel), (into, from) -> into.readFinal(panel, from));
                session.traffic.panelsOut++;
            }
        }
        // The attempt has overwritten their sums.
        update(List.of(), returned);
        round.due().stream().filter(target -> images.inherits(target.panel())).forEach(returned::add);
        if (!returned.isEmpty()) {
            returned.forEach(target -> fetchSums(target, false));
            couriers.deliverAll();
            returned.forEach(target -> host.accept(target.panel()));
        }
    }

    private void fetchSums(Target target, boolean adds) {
        couriers.add(
                tables.line(target.panel()),
                geometry.sumLines(target),
                (into, from) -> into.readTile(target.panel(), target.fromRow(), target.toRow(), adds, from));
    }

    /** In one launch if the device has room for all the sources, and otherwise in turns. */
    private void update(List<Target> heads, List<Target> targets) {
        if (timer != null && !heads.isEmpty()) {
            timed(Phase.DIAGONAL, heads, () -> launcher.update(heads, List.of()));
        }
        List<Target> beside = timer == null ? heads : List.of();
        for (Deque<Target> left = new ArrayDeque<>(targets); !left.isEmpty() || !beside.isEmpty(); beside = List.of()) {
            List<Target> turn = withSources(left);
            List<Target> first = beside;
            timed(Phase.UPDATE, turn, () -> launcher.update(first, turn));
            residents.letGo();
        }
    }

    /** Takes as much of the work as there is room for the sources of. */
    private List<Target> withSources(Deque<Target> left) {
        List<Target> turn = new ArrayList<>();
        for (boolean room = true; room && !left.isEmpty(); ) {
            Target target = left.remove();
            int end = target.fromUpdate();
            while (end < target.toUpdate() && residents.request(updates.source(end))) {
                end++;
            }
            turn.add(target.part(target.fromUpdate(), end, target.start()));
            room = end == target.toUpdate();
            if (!room) {
                left.push(target.part(end, target.toUpdate(), Target.Start.SUMS));
            }
        }
        residents.send();
        return turn;
    }

    private void timed(Phase phase, List<Target> targets, Runnable launch) {
        if (timer == null) {
            launch.run();
        } else {
            timer.measured(phase, targets, session.seconds(launch));
        }
    }

    @Override
    public void close() {
        couriers.dismiss();
        if (!handedOver) {
            session.close();
        }
    }
}
