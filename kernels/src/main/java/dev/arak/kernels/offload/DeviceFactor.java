package dev.arak.kernels.offload;

import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.opencl.ClSession;
import dev.arak.kernels.opencl.OpenClException;
import java.lang.ref.Cleaner;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A copy of a whole factor on a device, which solves for one right-hand side at a time. Thread-safe. */
public final class DeviceFactor implements AutoCloseable {
    private static final int JOB = Launcher.JOB_BYTES / Integer.BYTES;

    private final ClSession session;
    private final Geometry geometry;
    private final List<Object> tables;
    private final ClSession.Buffer jobs;
    private final ClSession.Buffer x;
    private final ClSession.Buffer owed;
    private final List<ClSession.Buffer> creditors;
    private final List<Stage> stages = new ArrayList<>();

    /** Releases the device even if the factor is dropped without being closed. */
    private final Cleaner.Cleanable release;

    private boolean closed;

    /** A round's jobs, and the work-groups of their rows. */
    private record Stage(int firstJob, int count, int groups) {}

    private static final class Shared {
        static final Cleaner CLEANER = Cleaner.create();
    }

    /** Takes over the session, if it succeeds. */
    DeviceFactor(ClSession session, Geometry geometry, List<Object> tables, List<Round> rounds) {
        this.session = session;
        this.geometry = geometry;
        this.tables = tables;
        PanelLayout layout = geometry.layout();
        int[] list = new int[JOB * layout.panels()];
        int job = 0;
        int mostSums = 0;
        for (Round round : rounds) {
            int groups = 0;
            int sums = 0;
            for (Target target : round.due()) {
                System.arraycopy(new int[] {groups, target.panel(), sums}, 0, list, JOB * job++, 3);
                groups += session.groupsFor(layout.below(target.panel()));
                sums += session.groupsFor(layout.below(target.panel())) * layout.width(target.panel());
            }
            stages.add(new Stage(job - round.due().size(), round.due().size(), groups));
            mostSums = Math.max(mostSums, sums);
        }
        jobs = session.integers(list);
        creditors = creditors(layout);
        x = session.buffer((long) layout.order() * geometry.type().bytes());
        owed = session.buffer((long) Math.max(mostSums, layout.rows().length)
                * geometry.type().bytes());
        session.await();
        release = Shared.CLEANER.register(this, session::close);
    }

    /** For each unknown, the places at which the panels' rows have it. */
    private List<ClSession.Buffer> creditors(PanelLayout layout) {
        int[] starts = new int[layout.order() + 1];
        Arrays.stream(layout.rows()).forEach(row -> starts[row]++);
        for (int row = 0; row < layout.order(); row++) {
            starts[row + 1] += starts[row];
        }
        int[] places = new int[layout.rows().length];
        for (int place = places.length - 1; place >= 0; place--) {
            places[--starts[layout.rows()[place]]] = place;
        }
        return List.of(session.integers(starts), session.integers(places));
    }

    /**
     * Replaces a right-hand side by its solution.
     *
     * @param values in the layout's order; a complex one's two parts lie together
     */
    public synchronized void solve(double[] values, boolean transposed) {
        if (closed) {
            throw new OpenClException("its copy of the factor is gone");
        }
        int size = geometry.realBytes();
        int most = session.staging.capacity() / size;
        for (int from = 0; from < values.length; from += most) {
            ByteBuffer staging = session.staged(0);
            for (int i = from; i < Math.min(values.length, from + most); i++) {
                geometry.put(staging, values[i]);
            }
            session.upload(staging.position(), x, (long) from * size);
        }
        for (Stage stage : stages) {
            launch("forward_heads", stage.count, stage, transposed, creditors);
            launch("forward_rows", stage.groups, stage, transposed, List.of());
        }
        for (int round = stages.size() - 1; round >= 0; round--) {
            launch("backward_rows", stages.get(round).groups, stages.get(round), transposed, List.of());
            launch("backward_heads", stages.get(round).count, stages.get(round), transposed, List.of());
        }
        for (int from = 0; from < values.length; from += most) {
            int count = Math.min(most, values.length - from);
            ByteBuffer staging = session.download(x, (long) from * size, (long) count * size);
            for (int i = from; i < from + count; i++) {
                values[i] = geometry.type().single() ? staging.getFloat() : staging.getDouble();
            }
        }
    }

    private void launch(String kernel, int groups, Stage stage, boolean transposed, List<?> more) {
        List<Object> arguments = new ArrayList<>(tables);
        arguments.addAll(List.of(jobs, stage.firstJob, stage.count, transposed ? 1 : 0, x, owed));
        arguments.addAll(more);
        session.launch(kernel, groups, arguments);
    }

    public String deviceName() {
        return session.program.device.name;
    }

    @Override
    public synchronized void close() {
        closed = true;
        release.clean();
    }
}
