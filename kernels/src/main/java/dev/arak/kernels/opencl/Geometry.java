package dev.arak.kernels.opencl;

import dev.arak.kernels.Form;
import dev.arak.kernels.NumberType;
import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.factor.PanelImages;

/** The sizes of panels and tiles on a device, in lines. */
record Geometry(PanelLayout layout, NumberType type, Form form) {
    /** One triangle's block of rows, which are padded to whole slivers. */
    int blockLines(int rows, int columns) {
        return ClSession.lines((long) type.padded(rows) * columns * type.bytes());
    }

    /** One triangle of a panel with a head of this order. */
    int twinLines(int panel, int head, int columns) {
        return blockLines(head, columns) + blockLines(layout.below(panel), columns);
    }

    int finalLines(int panel, int head, int columns) {
        long pivots = (long) PanelImages.PIVOT_REALS * columns * realBytes();
        return form.triangles() * twinLines(panel, head, columns) + ClSession.lines(pivots);
    }

    /** The first of a target's rows that lies below the head, counted from there. */
    int firstBelow(Target target) {
        return Math.max(0, target.fromRow() - layout.width(target.panel()));
    }

    int headLines(Target target) {
        int width = layout.width(target.panel());
        return target.fromRow() == 0 ? blockLines(width, width) : 0;
    }

    int twinLines(Target target) {
        int width = layout.width(target.panel());
        return headLines(target) + blockLines(target.toRow() - width - firstBelow(target), width);
    }

    int sumLines(Target target) {
        return form.triangles() * twinLines(target);
    }

    /** What a target's result takes: the final panel, or else nothing beyond its sums. */
    int resultLines(Target target) {
        int width = layout.width(target.panel());
        return target.whole() ? finalLines(target.panel(), width, width) : 0;
    }

    int realBytes() {
        return type.single() ? Float.BYTES : Double.BYTES;
    }

    int sliverRows() {
        return type.padded(1);
    }

    /** The kernels' name for whether U is conjugated. */
    int sign() {
        return form.conjugates() ? -1 : 1;
    }
}
