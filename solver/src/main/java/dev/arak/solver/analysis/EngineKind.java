package dev.arak.solver.analysis;

import dev.arak.solver.btf.BlockEngine;
import dev.arak.solver.column.ColumnEngine;
import dev.arak.solver.engine.FactorEngine;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.supernodal.SupernodalEngine;

/** The engines, by the names that stored files know them by. */
public enum EngineKind {
    SUPERNODAL,
    COLUMN,

    /** The supernodal engine for the wide blocks of a block triangular form, and the column engine for the others. */
    BLOCKS;

    public FactorEngine engine(Settings settings) {
        return settings.cluster().engine().orElseGet(this::alone);
    }

    private FactorEngine alone() {
        return switch (this) {
            case SUPERNODAL -> new SupernodalEngine();
            case COLUMN -> new ColumnEngine();
            case BLOCKS -> new BlockEngine(new ColumnEngine(), new SupernodalEngine(), EngineChoice::wideBlocks);
        };
    }
}
