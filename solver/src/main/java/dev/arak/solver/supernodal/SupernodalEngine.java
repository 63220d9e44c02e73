package dev.arak.solver.supernodal;

import dev.arak.kernels.Compression;
import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.bytes.Decoder;
import dev.arak.ordering.Graph;
import dev.arak.solver.engine.Engine;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.engine.Symbolic;
import dev.arak.solver.machine.Both;
import dev.arak.solver.machine.Log;
import dev.arak.solver.machine.Resources;
import dev.arak.solver.prepare.Constraint;
import dev.arak.solver.prepare.EliminationOrder;
import dev.arak.solver.scaling.Balance;
import dev.arak.solver.supernodal.plan.Prices;
import dev.arak.solver.symbolic.LayoutCodec;
import dev.arak.solver.symbolic.Patterns;
import dev.arak.solver.symbolic.Structure;
import java.util.Optional;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** The left-looking factorization by dense panels, on cores and devices. */
public final class SupernodalEngine implements Engine {
    private static final double OPERATIONS_WORTH_WARMING = 2e9;

    private final Constraint constraint;

    public SupernodalEngine(Constraint constraint) {
        this.constraint = constraint;
    }

    @Override
    public SupernodalSymbolic analyze(Problem problem, Settings settings) {
        Both<Optional<Balance>, Graph> first = Both.of(
                settings.loops(),
                problem.form().pivots() ? problem.matrix().storedEntries() : 0,
                () -> Optional.ofNullable(balance(problem)),
                () -> Patterns.graph(problem.matrix()));
        Balance balance = first.first().orElse(null);
        Prices prices = new Prices(settings.cpu().prior(), problem.type(), problem.form());
        EliminationOrder order =
                new EliminationOrder(problem, first.second(), balance, constraint, settings, prices.secondsPerFlop());
        Future<?> warmup = hasCoreToSpare(settings.resources())
                        && problem.operations(order.tree.flops()) > OPERATIONS_WORTH_WARMING
                ? new Warmup(problem.type(), problem.form()).start()
                : null;
        try {
            Structure structure = Structure.of(
                    order.graph,
                    order.tree,
                    prices,
                    Math.min(settings.numerics().widestPanel(), problem.type().widestPanel()),
                    new Compression(problem.approximation().lowRank()));
            Numbering numbering = new Numbering(order.outline(structure.order()), structure.layout());
            SupernodalSymbolic symbolic = new SupernodalSymbolic(
                    problem,
                    numbering,
                    settings,
                    () -> new Factorizer(problem, balance, structure, numbering, settings));
            int tasks = symbolic.plan().steps().size();
            Log.debug(
                    "engine: supernodal, with %d panels in %d tasks, priced by %s",
                    structure.layout().panels(), tasks, settings.cpu().prior().name());
            return symbolic;
        } finally {
            if (warmup != null) {
                warmup.cancel(true);
            }
        }
    }

    /** Most of what follows the ordering runs on one core and keeps the compiler busy on a second. A third can warm the kernels. */
    private static boolean hasCoreToSpare(Resources resources) {
        return resources.threads() > 1
                && Runtime.getRuntime().availableProcessors() > 2
                && resources.executor() == null;
    }

    @Override
    public Symbolic read(Problem problem, Outline outline, Settings settings, Decoder in) {
        PanelLayout layout = LayoutCodec.read(problem.matrix().rows(), in);
        Numbering numbering = new Numbering(outline, layout);
        return new SupernodalSymbolic(problem, numbering, settings, () -> {
            Factorizer factorizer = new Factorizer(
                    problem, balance(problem), Structure.of(outline.columnOrder(), layout), numbering, settings);
            LayoutCodec.requireRoom(layout, factorizer.entries);
            return factorizer;
        });
    }

    static @Nullable Balance balance(Problem problem) {
        return problem.form().pivots() ? Balance.of(problem.matrix()) : null;
    }
}
