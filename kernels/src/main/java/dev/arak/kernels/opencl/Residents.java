package dev.arak.kernels.opencl;

import dev.arak.kernels.factor.PanelImages;
import dev.arak.kernels.opencl.Pool.Segment;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The final panels that are on a device. They never change, so a copy is good until it is evicted. Panels are asked for
 * one by one, sent together, and held until the launch that reads them is in the queue.
 */
final class Residents {
    private final Geometry geometry;
    private final PanelImages images;
    private final Pool pool;
    private final ClSession session;
    private final int stagingLines;
    private final @Nullable Segment[] segmentOf;
    private final int[] lineOf;
    private final Set<Segment> held = new LinkedHashSet<>();
    private final Set<Integer> missing = new LinkedHashSet<>();
    private int missingLines;
    private int heldLines;

    int uploadedPanels;

    Residents(Geometry geometry, PanelImages images, Pool pool, ClSession session) {
        this.geometry = geometry;
        this.images = images;
        this.pool = pool;
        this.session = session;
        stagingLines = ClSession.lines(session.staging.capacity());
        segmentOf = new Segment[geometry.layout().panels()];
        lineOf = new int[segmentOf.length];
    }

    int lines(int panel) {
        return geometry.finalLines(panel, images.head(panel), images.columns(panel));
    }

    /**
     * Asks for a panel, unless that would make the upload too large or hold more than the budget. The first request is
     * always taken.
     */
    boolean request(int panel, int budgetLines) {
        Segment segment = segmentOf[panel];
        if (segment != null && segment.isPresent()) {
            if (!held.contains(segment)) {
                if (heldLines > 0 && segment.lines > budgetLines - heldLines) {
                    return false;
                }
                hold(segment);
            }
        } else if (!missing.contains(panel)) {
            if (lines(panel) > stagingLines - missingLines) {
                return false;
            }
            missing.add(panel);
            missingLines += lines(panel);
        }
        return true;
    }

    private void hold(Segment segment) {
        pool.hold(segment);
        held.add(segment);
        heldLines += segment.lines;
    }

    /** Sends what was asked for and is not there; false if there is no room for it. */
    boolean fetch() {
        if (missing.isEmpty()) {
            return true;
        }
        Segment segment = pool.allocate(missingLines);
        if (segment == null) {
            return false;
        }
        held.add(segment);
        int line = 0;
        for (int panel : missing) {
            images.writeFinal(panel, session.staged(line));
            add(panel, segment, segment.line + line);
            line += lines(panel);
        }
        session.upload(missingLines, segment.line);
        uploadedPanels += missing.size();
        return true;
    }

    void letGo() {
        held.forEach(pool::letGo);
        held.clear();
        missing.clear();
        heldLines = 0;
        missingLines = 0;
    }

    void add(int panel, Segment segment, int line) {
        segmentOf[panel] = segment;
        lineOf[panel] = line;
    }

    /** A resident panel as the kernel's {@code Source} has it. */
    IntStream describe(int panel) {
        int columns = images.columns(panel);
        int twin = geometry.twinLines(panel, images.head(panel), columns);
        int triangles = geometry.form().triangles();
        return IntStream.of(
                lineOf[panel] + geometry.blockLines(images.head(panel), columns),
                twin * (triangles - 1),
                lineOf[panel] + twin * triangles,
                columns,
                geometry.layout().rowStart(panel),
                geometry.layout().below(panel));
    }
}
