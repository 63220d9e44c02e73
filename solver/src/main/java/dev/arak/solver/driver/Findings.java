package dev.arak.solver.driver;

import dev.arak.InaccurateSolutionException;
import dev.arak.Solution;
import dev.arak.matrix.access.DenseStorage;
import dev.arak.solver.engine.Refusals;
import dev.arak.solver.machine.Lazy;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.machine.Operation;
import dev.arak.solver.refine.Iterate;
import dev.arak.solver.vectors.Column;
import dev.arak.solver.vectors.Results;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gathers the solutions of some columns, and the worst of their errors. */
final class Findings {
    private final Lazy<DenseStorage> x;
    private final Loops loops;
    private final int sign;
    private final double tolerance;
    private int columns;
    private double[] convergence = {0};
    private double componentwise;
    private int steps;
    private boolean finite = true;

    /** The worst failure of a column. */
    private @Nullable InaccurateSolutionException miss;

    /** @param sign -1 if the iterates are the conjugates of the solutions */
    Findings(int rows, int count, boolean complex, int sign, double tolerance, Loops loops) {
        x = new Lazy<>(() -> Results.room(rows, count, complex));
        this.loops = loops;
        this.sign = sign;
        this.tolerance = tolerance;
    }

    /** Fresh memory can take a good part of a solve's time, so an idle thread may do this early. */
    void makeRoom() {
        x.get();
    }

    void add(List<Iterate> block) {
        List<Column> targets = Column.of(x.get(), columns, columns + block.size(), sign);
        for (int k = 0; k < block.size(); k++) {
            Iterate found = block.get(k);
            componentwise = Math.max(componentwise, found.componentwiseError);
            convergence = found.backwardError >= convergence[convergence.length - 1] ? found.history() : convergence;
            steps = Math.max(steps, found.steps);
            finite &= found.isFinite();
        }
        loops.each(Operation.UPDATE, (long) x.get().rows() * block.size(), block.size(), (from, to) -> {
            for (int k = from; k < to; k++) {
                targets.get(k).write(block.get(k).x);
            }
        });
        columns += block.size();
    }

    void add(InaccurateSolutionException failure) {
        miss = miss == null || failure.backwardError() > miss.backwardError() ? failure : miss;
    }

    /** @throws InaccurateSolutionException if a column has failed */
    Solution solution() {
        if (miss != null) {
            throw failure(miss);
        }
        return best();
    }

    /** The failure, with the solution. */
    InaccurateSolutionException failure(InaccurateSolutionException bare) {
        return new InaccurateSolutionException(Objects.requireNonNull(bare.getMessage()), bare.backwardError(), best());
    }

    private Solution best() {
        if (!finite) {
            throw Refusals.overflow("the solution");
        }
        return new Solution(x.get().adopt(), convergence, componentwise, steps, tolerance);
    }
}
