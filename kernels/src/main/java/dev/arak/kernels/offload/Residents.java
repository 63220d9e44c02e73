package dev.arak.kernels.offload;

import dev.arak.kernels.bytes.Pool;
import dev.arak.kernels.bytes.Pool.Segment;
import dev.arak.kernels.factor.PanelImages;
import dev.arak.kernels.opencl.ClSession;
import dev.arak.kernels.opencl.OpenClException;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The panels that are on a device. A final one never changes, so a copy is good until it is evicted. Sources are asked for
 * one by one, sent together, and held until the launch that reads them is in the queue.
 */
final class Residents {
    private final Geometry geometry;
    private final PanelImages images;
    private final Pool pool;
    private final Banks banks;
    private final Tables tables;
    private final ClSession session;
    private final @Nullable Segment[] segmentOf;
    private final Set<Segment> held = new LinkedHashSet<>();
    private @Nullable Segment heldLast;

    /** Where the panels in the staging buffer will go, and how much of it they fill. */
    private @Nullable Segment arriving;

    private int stagedLines;

    Residents(Geometry geometry, PanelImages images, Pool pool, Banks banks, Tables tables, ClSession session) {
        this.geometry = geometry;
        this.images = images;
        this.pool = pool;
        this.banks = banks;
        this.tables = tables;
        this.session = session;
        segmentOf = new Segment[geometry.layout().panels()];
    }

    /** Holds a final panel on the device; false if those that are held leave no room for it. */
    boolean request(int panel) {
        Segment segment = segmentOf[panel];
        if (segment == null || !segment.isPresent()) {
            return stage(panel);
        }
        if (!segment.equals(heldLast) && held.add(segment)) {
            pool.hold(segment);
        }
        heldLast = segment;
        return true;
    }

    private boolean stage(int panel) {
        int lines = geometry.finalLines(panel, images.head(panel), images.columns(panel));
        int stagingLines = ClSession.lines(session.staging.capacity());
        if (lines > stagingLines - stagedLines) {
            send();
        }
        Segment segment = arriving != null ? arriving : lines <= stagingLines ? pool.allocate(stagingLines) : null;
        if (segment == null) {
            if (held.isEmpty()) {
                throw new OpenClException("delayed pivots have made a panel too large for it");
            }
            return false;
        }
        arriving = segment;
        held.add(segment);
        images.writeFinal(panel, session.staged(stagedLines));
        segmentOf[panel] = segment;
        tables.place(panel, segment.line + stagedLines, images.head(panel), images.columns(panel));
        stagedLines += lines;
        session.traffic.panelsIn++;
        return true;
    }

    /** Sends what was asked for and is not there yet. */
    void send() {
        Segment segment = arriving;
        if (segment != null) {
            if (stagedLines > 0) {
                session.upload(
                        ClSession.bytes(stagedLines), banks.bufferOf(segment.line), banks.offsetOf(segment.line));
            }
            pool.trim(segment, Math.max(1, stagedLines));
        }
        arriving = null;
        stagedLines = 0;
    }

    void letGo() {
        held.forEach(pool::letGo);
        held.clear();
        heldLast = null;
    }

    /** The device has made this panel itself. */
    void add(int panel, Segment segment) {
        segmentOf[panel] = segment;
    }

    boolean hasAll() {
        return Arrays.stream(segmentOf).allMatch(segment -> segment != null && segment.isPresent());
    }
}
