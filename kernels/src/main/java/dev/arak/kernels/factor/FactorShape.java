package dev.arak.kernels.factor;

import dev.arak.kernels.Compression;
import dev.arak.kernels.Form;
import dev.arak.kernels.NumberType;
import dev.arak.kernels.PanelLayout;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** All that is known of a factor before it has numbers. */
public record FactorShape(
        PanelLayout layout, NumberType type, Form form, Compression compression, Ownership ownership) {
    public FactorShape(PanelLayout layout, NumberType type, Form form, Compression compression) {
        this(layout, type, form, compression, Ownership.WHOLE);
    }

    /** 1 for real entries, 2 for complex ones. */
    public int planes() {
        return type.complex() ? 2 : 1;
    }

    public boolean compresses(int panel) {
        return compression.applies(layout, panel);
    }

    /**
     * The bytes that this rank's panels take if no pivot is delayed.
     *
     * @param stored for each panel, how much of its rows below the diagonal block is stored
     */
    public long bytes(IntToDoubleFunction stored) {
        double entries = 0;
        for (int panel = 0; panel < layout.panels(); panel++) {
            int width = ownership.owns(panel) ? layout.width(panel) : 0;
            entries += width * (type.padded(width) + stored.applyAsDouble(panel) * type.padded(layout.below(panel)));
        }
        return ((long) entries) * form.triangles() * type.bytes();
    }

    /** The same at the ranks that compression is expected to find. */
    public long estimatedBytes() {
        return bytes(panel -> compresses(panel) ? compression.estimatedShare(layout.width(panel)) : 1);
    }

    public long largestPanelBytes() {
        return IntStream.range(0, layout.panels())
                        .mapToLong(panel -> (long) layout.width(panel)
                                * (type.padded(layout.width(panel)) + type.padded(layout.below(panel))))
                        .max()
                        .orElse(0)
                * form.triangles()
                * type.bytes();
    }
}
