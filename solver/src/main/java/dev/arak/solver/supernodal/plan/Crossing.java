package dev.arak.solver.supernodal.plan;

import dev.arak.kernels.bytes.Mail;
import dev.arak.kernels.factor.FactorShape;
import dev.arak.kernels.factor.PanelKernels;
import dev.arak.kernels.factor.PanelParcels;
import dev.arak.solver.symbolic.Structure;

/**
 * A step that carries numbers of a joint panel between two ranks.
 *
 * @param peer the other rank, or -1 if nothing is carried
 */
public record Crossing(Kind kind, int peer, int panel, int fromRow, int toRow) implements Step {
    /** What is carried, and which way. */
    public enum Kind {
        /** The sum of this rank's updates for a tile. */
        SEND,
        RECEIVE,
        /** This rank is done with another's panel, and sends the columns that its children delayed. */
        LEAVE,
        INHERIT
    }

    Crossing(Kind kind, int peer, int panel) {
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

    void carry(PanelParcels parcels, Mail mail) {
        switch (kind) {
            case SEND -> mail.send(peer, topic(), out -> parcels.writeTile(panel, fromRow, toRow, out));
            case RECEIVE -> parcels.addTile(panel, fromRow, toRow, mail.take(peer, topic()));
            case INHERIT -> parcels.inheritDelayed(panel, mail.take(peer, topic()));
            case LEAVE -> {
                parcels.release(panel);
                if (peer >= 0) {
                    mail.send(peer, topic(), out -> parcels.writeDelayed(panel, out));
                }
            }
        }
    }

    @Override
    public String label() {
        return isIncoming() ? "receive" : "send";
    }
}
