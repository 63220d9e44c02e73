package dev.arak.solver.driver;

import dev.arak.InaccurateSolutionException;
import dev.arak.Solution;
import dev.arak.matrix.access.DenseStorage;
import dev.arak.solver.engine.Refusals;
import dev.arak.solver.refine.Iterate;
import dev.arak.solver.vectors.Column;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gathers the solutions of some columns, and the worst of their errors. */
final class Findings {
    private final DenseStorage x;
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
    Findings(DenseStorage x, int sign, double tolerance) {
        this.x = x;
        this.sign = sign;
        this.tolerance = tolerance;
    }

    void add(List<Iterate> block) {
        List<Column> targets = Column.of(x, columns, columns + block.size(), sign);
        for (int k = 0; k < block.size(); k++) {
            Iterate found = block.get(k);
            componentwise = Math.max(componentwise, found.componentwiseError);
            convergence = found.backwardError >= convergence[convergence.length - 1] ? found.history() : convergence;
            steps = Math.max(steps, found.steps);
            finite &= found.isFinite();
            targets.get(k).write(found.x);
        }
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
        return new Solution(x.adopt(), convergence, componentwise, steps, tolerance);
    }
}
