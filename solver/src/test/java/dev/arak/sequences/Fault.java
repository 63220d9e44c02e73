package dev.arak.sequences;

import java.util.Locale;

/** A breach of the contract. Its kind holds no figures, so that like faults can be counted together. */
final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1;

    final String kind;

    Fault(String kind, Object evidence) {
        super(String.valueOf(evidence), null, false, false);
        this.kind = kind;
    }

    static void require(boolean holds, String otherwise, Object evidence) {
        if (!holds) {
            throw new Fault(otherwise, evidence);
        }
    }

    /** A NaN is within no bound. */
    static void requireWithin(double error, double bound, String otherwise) {
        if (!(error <= bound)) {
            throw new Fault(otherwise, String.format(Locale.ROOT, "%.2e, where %.2e is allowed", error, bound));
        }
    }
}
