package dev.arak.mpi.engine;

import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.VectorSupport;
import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.kernels.bytes.Messaging;
import dev.arak.kernels.factor.Factor;
import dev.arak.kernels.factor.Ownership;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.symbolic.LayoutCodec;
import dev.arak.solver.symbolic.Structure;
import java.util.function.Function;

/**
 * What every rank knows of an analysis.
 *
 * @param structure with all its updates
 * @param tiles the most that a joint panel is cut into
 */
@SuppressWarnings("ArrayRecordComponent")
record Distribution(Outline outline, Structure structure, int[] owners, int tiles) {
    /** Gives the structure as the rank with some mail sees it. */
    Function<Messaging, Structure> views() {
        return Ownership.of(structure.layout(), structure.updates(), owners, tiles)
                .andThen(structure::with);
    }

    /** Ranks exchange panels and solutions as their kernels lay them out. */
    private static long kernels() {
        return (long) Factor.KERNEL_VERSION << Integer.SIZE | (VectorSupport.available() ? VectorSupport.bits() : 0);
    }

    void write(Encoder out) {
        out.putLong(kernels());
        out.putInt(structure.layout().order());
        outline.write(out);
        LayoutCodec.write(structure.layout(), out);
        out.putArray(owners);
        out.putInt(tiles);
    }

    static Distribution read(Decoder in) {
        if (in.getLong() != kernels()) {
            throw new IllegalArgumentException(
                    "the ranks differ in their version of Arak or in the width of their processors' vectors; -XX:MaxVectorSize can even out the latter");
        }
        int order = in.getInt(0, Integer.MAX_VALUE, "the order");
        Outline outline = Outline.read(order, in);
        PanelLayout layout = LayoutCodec.read(order, in);
        return new Distribution(
                outline,
                Structure.of(outline.columnOrder(), layout),
                in.getIntArray(layout.panels()),
                in.getInt(1, Integer.MAX_VALUE, "the number of tiles"));
    }
}
