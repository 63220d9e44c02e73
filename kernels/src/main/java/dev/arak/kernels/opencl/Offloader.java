package dev.arak.kernels.opencl;

import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.Updates;
import dev.arak.kernels.factor.FactorBuilder;
import dev.arak.kernels.factor.PanelImages;
import dev.arak.kernels.opencl.Pool.Segment;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jocl.cl_mem;

/**
 * Does targets of one factorization on one device, for one thread. The host's factor changes only when a result has
 * arrived whole, so whatever the device cannot do, or fails at, the host can do instead.
 */
public final class Offloader implements AutoCloseable {
    /** Transfers of this size run at the bus's full speed. */
    private static final long USUAL_STAGING_BYTES = 16 << 20;

    /** Two landing buffers, a batch's sums and results, and its sources must fit, with gaps between them. */
    private static final int STAGINGS_IN_MEMORY = 8;

    /** The driver needs some of the device's memory too. */
    private static final double USABLE_SHARE = 0.8;

    /** What became of a target. */
    public enum Outcome {
        /** It is done. */
        DONE,
        /** The panel has all its updates, and the host must factor it. */
        SUMMED
    }

    public interface Listener {
        void reached(Target target, Outcome outcome);
    }

    public enum Phase {
        UPDATE,
        DIAGONAL,
        SOLVE
    }

    /** For calibration: is told how long each phase of a batch kept the device busy. */
    public interface Timer {
        void measured(Phase phase, List<Target> targets, double seconds);
    }

    private static final Timer UNTIMED = (phase, targets, seconds) -> {};

    private final FactorBuilder builder;
    private final PanelImages images;
    private final Updates updates;
    private final Geometry geometry;
    private final ClSession session;
    private final Pool pool;
    private final Residents residents;
    private final cl_mem rowLists;
    private final int stagingLines;
    private final int sourceBudget;
    private Timer timer = UNTIMED;

    /**
     * @param memoryLimit the most bytes to take on the device
     * @param beforeCall runs ahead of every OpenCL call, so that tests can fail any one
     */
    public Offloader(ClProgram program, FactorBuilder builder, Updates updates, long memoryLimit, Runnable beforeCall) {
        this.builder = builder;
        this.updates = updates;
        images = builder.images();
        PanelLayout layout = builder.shape().layout();
        geometry = new Geometry(layout, program.type, builder.shape().form());
        long[] panelBytes = IntStream.range(0, layout.panels())
                .mapToLong(
                        panel -> ClSession.bytes(geometry.finalLines(panel, layout.width(panel), layout.width(panel))))
                .toArray();
        long total = LongStream.of(panelBytes).sum();
        long usable = Math.min(memoryLimit, (long) (USABLE_SHARE * program.device.memoryBytes))
                - (long) Integer.BYTES * layout.rows().length;
        // Delayed pivots widen panels, hence the factors of two.
        long wanted = Math.max(
                Math.min(USUAL_STAGING_BYTES, 2 * total),
                2 * LongStream.of(panelBytes).max().orElse(0));
        long staging = Math.min(
                Math.min(wanted, 1 << 30), Math.min(usable, program.device.largestBufferBytes) / STAGINGS_IN_MEMORY);
        long poolBytes = Math.min(
                Math.min(usable - 2 * staging, program.device.largestBufferBytes),
                total + total / 2 + STAGINGS_IN_MEMORY * staging);
        stagingLines = (int) (staging / ClSession.LINE_BYTES);
        if (stagingLines <= 0) {
            throw new OpenClException("too little of its memory may be used");
        }
        int poolLines = ClSession.lines(poolBytes) - 1;
        sourceBudget = (poolLines - 4 * stagingLines) / 2;
        session = new ClSession(program, poolLines, stagingLines, new Calls(beforeCall));
        pool = new Pool(poolLines);
        residents = new Residents(geometry, images, pool, session);
        try {
            rowLists = session.integers(layout.rows(), true);
        } catch (RuntimeException | Error failure) {
            session.close();
            throw failure;
        }
    }

    public void time(Timer listener) {
        timer = listener;
    }

    /** How often a final panel has been sent to the device. */
    public int uploadedPanels() {
        return residents.uploadedPanels;
    }

    /**
     * Works on targets that do not depend on each other and are all whole or all not. Those that the listener does not
     * hear of did not fit, and are untouched.
     *
     * @throws OpenClException if the device fails; it is then of no more use
     */
    public void run(List<Target> targets, Listener listener) {
        List<Target> batch = new ArrayList<>();
        int lines = 0;
        for (Target target : targets) {
            int size = Math.max(geometry.sumLines(target), geometry.resultLines(target));
            if (size <= stagingLines && sourcesFit(target)) {
                if (size > stagingLines - lines) {
                    run(new Batch(List.copyOf(batch), geometry, session), listener);
                    batch.clear();
                    lines = 0;
                }
                batch.add(target);
                lines += size;
            }
        }
        if (!batch.isEmpty()) {
            run(new Batch(batch, geometry, session), listener);
        }
    }

    private boolean sourcesFit(Target target) {
        return IntStream.range(target.fromUpdate(), target.toUpdate())
                .allMatch(update -> residents.lines(updates.source(update)) <= stagingLines);
    }

    private void run(Batch batch, Listener listener) {
        Segment sums = pool.allocate(batch.sumLines());
        Segment results = pool.allocate(Math.max(1, batch.resultLines()));
        boolean kept = false;
        if (sums != null && results != null) {
            boolean whole = batch.targets.get(0).whole();
            session.clear(sums.line, sums.lines);
            if (whole) {
                batch.assemble(builder.entries(), sums.line, results.line);
            }
            if (update(batch, sums)) {
                kept = whole;
                if (whole) {
                    factor(batch, sums, results, listener);
                } else {
                    deliverSums(
                            batch,
                            sums,
                            IntStream.range(0, batch.targets.size()).boxed().toList(),
                            listener);
                }
            }
            session.finish();
        }
        if (sums != null) {
            pool.free(sums);
        }
        if (results != null && kept) {
            pool.letGo(results);
        } else if (results != null) {
            pool.free(results);
        }
    }

    /** Launches the updates in as many turns as their sources need; each turn's upload runs beside the last's kernel. */
    private boolean update(Batch batch, Segment sums) {
        int[] next = batch.targets.stream().mapToInt(Target::fromUpdate).toArray();
        double seconds = 0;
        for (boolean more = true; more; ) {
            more = false;
            IntStream.Builder sources = IntStream.builder();
            int[] sourceStart = new int[next.length + 1];
            for (int i = 0; i < next.length; i++) {
                sourceStart[i + 1] = sourceStart[i];
                for (; next[i] < batch.targets.get(i).toUpdate() && !more; next[i] += more ? 0 : 1) {
                    int source = updates.source(next[i]);
                    if (images.columns(source) > 0) {
                        more = !residents.request(source, sourceBudget);
                        if (!more) {
                            sources.add(source);
                            sourceStart[i + 1]++;
                        }
                    }
                }
            }
            if (!residents.fetch()) {
                residents.letGo();
                return false;
            }
            int[] described = sources.build().flatMap(residents::describe).toArray();
            seconds += timed(() -> batch.update(sums.line, rowLists, described, sourceStart));
            residents.letGo();
        }
        timer.measured(Phase.UPDATE, batch.targets, seconds);
        return true;
    }

    private void factor(Batch batch, Segment sums, Segment results, Listener listener) {
        Batch.Panels[] panels = new Batch.Panels[1];
        timer.measured(
                Phase.DIAGONAL,
                batch.targets,
                timed(() -> panels[0] = batch.factorDiagonals(sums.line, results.line, builder.pivoting())));
        timer.measured(Phase.SOLVE, batch.targets, timed(() -> batch.solveRows(panels[0], builder.pivoting())));
        int[] rejected = new int[batch.targets.size()];
        session.download(panels[0].rejected(), rejected);
        session.download(results.line, results.lines);
        List<Integer> failed = new ArrayList<>();
        for (int i = 0; i < rejected.length; i++) {
            Target target = batch.targets.get(i);
            if (rejected[i] != 0 || images.inherits(target.panel())) {
                failed.add(i);
            } else {
                images.readFinal(target.panel(), session.staged(batch.resultStart[i]));
                residents.add(target.panel(), results, results.line + batch.resultStart[i]);
                listener.reached(target, Outcome.DONE);
            }
        }
        if (!failed.isEmpty()) {
            deliverSums(batch, sums, failed, listener);
        }
    }

    /** Fetches the sums of some targets, in one transfer from the first to the last. */
    private void deliverSums(Batch batch, Segment sums, List<Integer> chosen, Listener listener) {
        int first = batch.sumStart[chosen.get(0)];
        session.download(sums.line + first, batch.sumStart[chosen.get(chosen.size() - 1) + 1] - first);
        for (int i : chosen) {
            Target target = batch.targets.get(i);
            images.readTile(
                    target.panel(),
                    target.fromRow(),
                    target.toRow(),
                    !target.whole(),
                    session.staged(batch.sumStart[i] - first));
            listener.reached(target, target.whole() ? Outcome.SUMMED : Outcome.DONE);
        }
    }

    private double timed(Runnable launch) {
        if (timer.equals(UNTIMED)) {
            launch.run();
            return 0;
        }
        session.await();
        long start = System.nanoTime();
        launch.run();
        session.await();
        return (System.nanoTime() - start) / 1e9;
    }

    @Override
    public void close() {
        session.close();
    }
}
