package dev.arak.mpi.engine;

import dev.arak.DeviceException;
import dev.arak.InsufficientMemoryException;
import dev.arak.Options;
import dev.arak.Scheduler;
import dev.arak.kernels.bytes.Messaging;
import dev.arak.solver.engine.Attempt;
import dev.arak.solver.engine.Cluster;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Outcome;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.engine.SymbolicFactor;
import dev.arak.solver.supernodal.Restart;
import dev.arak.solver.supernodal.SupernodalEngine;
import dev.arak.solver.symbolic.Structure;
import org.jspecify.annotations.Nullable;

/** One rank's part in the factorizations of one shape. All ranks call together. */
final class LocalFactorizer {
    private final Outline outline;
    private final Structure structure;
    private final boolean expectsDelays;
    private Options options;
    private @Nullable SymbolicFactor symbolic;

    LocalFactorizer(Distribution distribution, boolean expectsDelays, Messaging messaging, Options options) {
        outline = distribution.outline();
        structure = distribution.views().apply(messaging);
        this.expectsDelays = expectsDelays;
        this.options = options;
    }

    /** The attempt has this rank's entries alone. */
    NumericFactor factorize(Attempt attempt) {
        if (options.scheduler() == Scheduler.STATIC) {
            throw Cluster.refusal("the static scheduler");
        }
        if (symbolic == null) {
            symbolic = SupernodalEngine.symbolic(
                    attempt.problem(), expectsDelays, outline, structure, Settings.of(options));
        }
        try {
            Outcome outcome = symbolic.factorize(attempt);
            if (outcome instanceof NumericFactor factor) {
                return factor;
            }
            throw new NoFactorException(outcome);
        } catch (Restart restart) {
            if (restart.onCores) {
                options = options.toBuilder().cpuOnly().offloadAll(false).build();
                symbolic = null;
            }
            throw restart;
        } catch (InsufficientMemoryException refusal) {
            throw onRank(structure.ownership().rank(), refusal);
        } catch (DeviceException refusal) {
            throw new DeviceException("rank " + structure.ownership().rank() + ": " + refusal.getMessage());
        }
    }

    static InsufficientMemoryException onRank(int rank, InsufficientMemoryException refusal) {
        return new InsufficientMemoryException("rank " + rank + ": " + refusal.getMessage(), refusal.requiredBytes());
    }
}
