package dev.arak.solver.driver;

import dev.arak.solver.btf.BlockEngine;
import dev.arak.solver.column.ColumnEngine;
import dev.arak.solver.engine.FactorEngine;
import dev.arak.solver.machine.Resources;
import dev.arak.solver.supernodal.SupernodalEngine;
import dev.arak.solver.supernodal.ranks.RanksEngine;

/** The engines, by the names that stored files know them by. */
public enum EngineKind {
    SUPERNODAL,
    COLUMN,

    /** The supernodal engine for the wide blocks of a block triangular form, and the column engine for the others. */
    BLOCKS;

    public FactorEngine engine(Resources resources) {
        if (resources.cluster().isSpread()) {
            return new RanksEngine();
        }
        return switch (this) {
            case SUPERNODAL -> new SupernodalEngine();
            case COLUMN -> new ColumnEngine();
            case BLOCKS -> new BlockEngine(new ColumnEngine(), new SupernodalEngine(), EngineChoice::wideBlocks);
        };
    }
}
