package dev.arak.solver.supernodal.ranks;

import dev.arak.kernels.bytes.Mail;
import dev.arak.scheduler.Policy;
import dev.arak.solver.engine.Attempt;
import dev.arak.solver.engine.Failure;
import dev.arak.solver.engine.Numeric;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.engine.Symbolic;
import dev.arak.solver.machine.Resources;
import dev.arak.solver.post.Cluster;
import dev.arak.solver.post.Restart;
import dev.arak.solver.supernodal.SupernodalEngine;
import dev.arak.solver.symbolic.Structure;
import org.jspecify.annotations.Nullable;

/** One rank's part in the factorizations of one shape. All ranks call together. */
final class Part {
    private final Outline outline;
    private final Structure structure;
    private final boolean expectsDelays;
    private Resources resources;
    private @Nullable Symbolic symbolic;

    Part(Blueprint blueprint, boolean expectsDelays, Mail mail, Resources resources) {
        outline = blueprint.outline();
        structure = blueprint.views().apply(mail);
        this.expectsDelays = expectsDelays;
        this.resources = resources;
    }

    /** The attempt has this rank's entries alone. */
    Numeric factorize(Attempt attempt) {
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
            throw failure.at("rank " + structure.share().rank());
        }
    }
}
