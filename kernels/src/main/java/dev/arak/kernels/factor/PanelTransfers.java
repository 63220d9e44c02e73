package dev.arak.kernels.factor;

import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;

/** The way of numbers between the ranks that {@linkplain Ownership share} a factor. Any worker may call it. */
public interface PanelTransfers {
    /** Writes the sum of this rank's updates for a tile of another's panel. */
    void writeTile(int panel, int fromRow, int toRow, Encoder out);

    /** Adds what another rank wrote to a tile that has been assembled. */
    void addTile(int panel, int fromRow, int toRow, Decoder in);

    /** Gives up the room in which another rank's panel was summed. */
    void release(int panel);

    /** Writes, and forgets, the columns that this rank's children of another's panel passed on. */
    void writeDelayed(int panel, Encoder out);

    void inheritDelayed(int panel, Decoder in);
}
