package dev.arak.solver.supernodal.ranks;

import dev.arak.kernels.bytes.Messaging;
import dev.arak.scheduler.Policy;
import dev.arak.solver.engine.Attempt;
import dev.arak.solver.engine.Failure;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.engine.SymbolicFactor;
import dev.arak.solver.machine.Resources;
import dev.arak.solver.post.Cluster;
import dev.arak.solver.post.Restart;
import dev.arak.solver.supernodal.SupernodalEngine;
import dev.arak.solver.symbolic.Structure;
import org.jspecify.annotations.Nullable;

/** One rank's part in the factorizations of one shape. All ranks call together. */
final class LocalFactorizer {
    private final Outline outline;
    private final Structure structure;
    private final boolean expectsDelays;
    private Resources resources;
    private @Nullable SymbolicFactor symbolic;

    LocalFactorizer(Distribution distribution, boolean expectsDelays, Messaging messaging, Resources resources) {
        outline = distribution.outline();
        structure = distribution.views().apply(messaging);
        this.expectsDelays = expectsDelays;
        this.resources = resources;
    }

    /** The attempt has this rank's entries alone. */
    NumericFactor factorize(Attempt attempt) {
        if (resources.policy() == Policy.STATIC) {
            throw Cluster.refusal("the static scheduler");
        }
        if (symbolic == null) {
            symbolic = SupernodalEngine.symbolic(
                    attempt.problem(), expectsDelays, outline, structure, Settings.of(attempt.numerics(), resources));
        }
        try {
            return symbolic.factorize(attempt);
        } catch (Restart restart) {
            if (restart.onCores) {
                resources = resources.withoutDevices();
                symbolic = null;
            }
            throw restart;
        } catch (Failure failure) {
            throw failure.at("rank " + structure.ownership().rank());
        }
    }
}
