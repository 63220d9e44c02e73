package dev.arak.solver.column;

import dev.arak.solver.engine.Problem;

/** The loops of a complex factor, an entry at a time. */
final class ComplexRefactorization extends Refactorization {
    ComplexRefactorization(RefactorizationPlan plan, Problem problem) {
        super(plan, problem);
    }

    @Override
    void substitute(int column) {
        for (int entry = plan.withinBlock[column]; entry < upper.starts()[column + 1]; entry++) {
            int source = upper.rows()[entry];
            int at = lower.size() + entry;
            values.absorb(at, sums, source);
            subtract(lower.starts()[source], lower.starts()[source + 1], values.re[at], values.im[at]);
        }
    }

    @Override
    void update(int column) {
        for (int run = plan.runStarts[column]; run < plan.runStarts[column + 1]; run++) {
            for (int k = 1; k <= plan.runWidths[run]; k++) {
                int end = lower.starts()[plan.runColumns[run] + k];
                int from = end - plan.runLengths[run];
                subtract(from, end, undivided.re[from], pivots.sign * undivided.im[from]);
            }
        }
    }

    private void subtract(int from, int to, double re, double im) {
        int[] rows = lower.rows();
        for (int entry = from; entry < to; entry++) {
            sums.subtract(rows[entry], values, entry, re, im);
        }
    }

    @Override
    boolean divide(int column, double limit) {
        gather(column);
        return divideGathered(column, limit);
    }

    @Override
    void divideUpper() {
        for (int column = 0; column < upper.starts().length - 1; column++) {
            pivots.divide(
                    column, values, lower.size() + upper.starts()[column], lower.size() + upper.starts()[column + 1]);
        }
    }
}
