package dev.arak.solver.driver;

import dev.arak.solver.engine.Engine;
import dev.arak.solver.prepare.Constraint;
import dev.arak.solver.supernodal.SupernodalEngine;

/** The engines, by the names that stored files know them by. */
public enum EngineKind {
    SUPERNODAL;

    public Engine engine() {
        return switch (this) {
            case SUPERNODAL -> new SupernodalEngine(Constraint.NONE);
        };
    }
}
