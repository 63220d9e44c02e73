package dev.arak.kernels.factor;

import dev.arak.kernels.Complex;

/** The entries of A⁻¹ on the pattern of a factor, which are found from the root down. Threads may work on different steps at once. */
public interface PanelInverse {
    /** The steps of a panel, in their order, with scratch space for one thread. */
    interface Steps {
        void prepare(int panel);

        /** The parent must be finished. The parts do not depend on each other. */
        void multiply(int panel, int part);

        void finish(int panel);

        /** All three, with nothing to allocate but the result. */
        void invert(int panel);
    }

    int parts(int panel);

    Steps steps();

    /** An entry on the pattern, in the layout's numbering, once all panels are finished. */
    Complex entry(int unknown, int equation);
}
