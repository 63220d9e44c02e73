package dev.arak.sequences;

import dev.arak.Engine;
import dev.arak.NarrowPanels;
import dev.arak.Options;
import dev.arak.Ordering;
import dev.arak.Precision;

/**
 * The options of a sequence.
 *
 * @param widestPanel 0 leaves that to the solver
 */
record Setup(Options options, int widestPanel) {
    /** More than half are the defaults, since that is what most users run. */
    static Setup draw(int order, Dice dice) {
        Options.Builder options = Options.builder().cpuOnly().threads(dice.between(1, 2));
        if (dice.chance(0.55)) {
            return new Setup(options.build(), 0);
        }
        Engine engine = dice.oneOf(Engine.AUTO, Engine.COLUMN, Engine.SUPERNODAL, Engine.SUPERNODAL);
        options.engine(engine).ignoreZeros(dice.chance(0.15)).allowIllConditioned(dice.chance(0.1));
        if (engine != Engine.COLUMN) {
            options.precision(dice.oneOf(Precision.DOUBLE, Precision.DOUBLE, Precision.MIXED, Precision.SINGLE))
                    .staticPivoting(dice.chance(0.2));
        }
        if (dice.chance(0.1)) {
            options.ordering(Ordering.NATURAL);
        } else if (dice.chance(0.1)) {
            options.permutation(dice.permutation(order));
        }
        int widestPanel = engine == Engine.SUPERNODAL ? dice.oneOf(0, 2, 3, 8) : 0;
        if (widestPanel > 0) {
            NarrowPanels.limit(options, widestPanel);
        }
        return new Setup(options.build(), widestPanel);
    }

    /** Those that shape a factor come from its file. */
    Options forLoading() {
        return Options.builder()
                .cpuOnly()
                .threads(options.threads())
                .allowIllConditioned(options.allowIllConditioned())
                .build();
    }

    @Override
    public String toString() {
        return options + (widestPanel > 0 ? ", panels of " + widestPanel : "");
    }
}
