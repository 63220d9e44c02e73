package dev.arak.solver.supernodal.plan;

import dev.arak.kernels.bytes.Messaging;
import dev.arak.kernels.factor.FactorShape;
import dev.arak.kernels.factor.PanelKernels;
import dev.arak.kernels.factor.PanelTransfers;
import dev.arak.solver.symbolic.Structure;

/**
 * A step that carries numbers of a joint panel between two ranks.
 *
 * @param peer the other rank, or -1 if nothing is carried
 */
public record Transfer(Kind kind, int peer, int panel, int fromRow, int toRow) implements Step {
    /** What is carried, and which way. */
    public enum Kind {
        /** The sum of this rank's updates for a tile. */
        SEND,
        RECEIVE,
        /** This rank is done with another's panel, and sends the columns that its children delayed. */
        LEAVE,
        INHERIT
    }

    Transfer(Kind kind, int peer, int panel) {
        this(kind, peer, panel, -1, -1);
    }

    /** The same on both ranks. */
    public long topic() {
        return (long) panel << Integer.SIZE | (fromRow + 1);
    }

    public boolean isIncoming() {
        return kind == Kind.RECEIVE || kind == Kind.INHERIT;
    }

    /** If no pivot is delayed. */
    public double bytes(FactorShape shape) {
        return (double) (toRow - fromRow)
                * shape.layout().width(panel)
                * shape.form().triangles()
                * shape.type().bytes();
    }

    /** It calls no kernel. */
    @Override
    public void run(PanelKernels kernels, Structure structure) {}

    void carry(PanelTransfers transfers, Messaging messaging) {
        switch (kind) {
            case SEND -> messaging.send(peer, topic(), out -> transfers.writeTile(panel, fromRow, toRow, out));
            case RECEIVE -> transfers.addTile(panel, fromRow, toRow, messaging.take(peer, topic()));
            case INHERIT -> transfers.inheritDelayed(panel, messaging.take(peer, topic()));
            case LEAVE -> {
                transfers.release(panel);
                if (peer >= 0) {
                    messaging.send(peer, topic(), out -> transfers.writeDelayed(panel, out));
                }
            }
        }
    }

    @Override
    public String label() {
        return isIncoming() ? "receive" : "send";
    }
}
