package dev.arak.solver.column;

import dev.arak.solver.engine.Problem;

/** The loops of a real factor. A run of columns reads each row's index, and loads and stores its sum, only once. */
final class RealRefactorization extends Refactorization {
    private final int[] starts = lower.starts();
    private final int[] rows = lower.rows();
    private final double[] entries = values.re;
    private final double[] sum = sums.re;

    RealRefactorization(RefactorizationPlan plan, Problem problem) {
        super(plan, problem);
    }

    @Override
    void substitute(int column) {
        int at = rows.length + plan.withinBlock[column];
        for (int run = plan.runStarts[column], end = plan.runStarts[column + 1]; run < end; run++) {
            int source = plan.runColumns[run];
            int length = plan.runLengths[run];
            int width = plan.runWidths[run];
            double u0 = finish(at, source, sum[source]);
            if (width == 1) {
                subtract(source, length, u0);
            } else {
                int first = starts[source];
                double u1 = finish(at + 1, source + 1, sum[source + 1] - entries[first] * u0);
                if (width == 2) {
                    subtract(source, length, u0, u1);
                } else {
                    int second = starts[source + 1];
                    double u2 = finish(
                            at + 2, source + 2, sum[source + 2] - entries[first + 1] * u0 - entries[second] * u1);
                    double u3 = finish(
                            at + 3,
                            source + 3,
                            sum[source + 3]
                                    - entries[first + 2] * u0
                                    - entries[second + 1] * u1
                                    - entries[starts[source + 2]] * u2);
                    subtract(source, length, u0, u1, u2, u3);
                }
            }
            at += width;
        }
    }

    private double finish(int at, int row, double total) {
        double entry = entries[at] + total;
        entries[at] = entry;
        sum[row] = 0;
        return entry;
    }

    @Override
    void update(int column) {
        double[] multipliers = undivided.re;
        for (int run = plan.runStarts[column], end = plan.runStarts[column + 1]; run < end; run++) {
            int source = plan.runColumns[run];
            int length = plan.runLengths[run];
            int width = plan.runWidths[run];
            double u0 = multipliers[starts[source + 1] - length];
            if (width == 1) {
                subtract(source, length, u0);
            } else if (width == 2) {
                subtract(source, length, u0, multipliers[starts[source + 2] - length]);
            } else {
                subtract(
                        source,
                        length,
                        u0,
                        multipliers[starts[source + 2] - length],
                        multipliers[starts[source + 3] - length],
                        multipliers[starts[source + 4] - length]);
            }
        }
    }

    private void subtract(int source, int length, double u0) {
        for (int end = starts[source + 1], at = end - length; at < end; at++) {
            sum[rows[at]] -= entries[at] * u0;
        }
    }

    private void subtract(int source, int length, double u0, double u1) {
        int end = starts[source + 1];
        int second = starts[source + 2] - end;
        for (int at = end - length; at < end; at++) {
            sum[rows[at]] = sum[rows[at]] - entries[at] * u0 - entries[at + second] * u1;
        }
    }

    private void subtract(int source, int length, double u0, double u1, double u2, double u3) {
        int end = starts[source + 1];
        int second = starts[source + 2] - end;
        int third = starts[source + 3] - end;
        int fourth = starts[source + 4] - end;
        for (int at = end - length; at < end; at++) {
            sum[rows[at]] = sum[rows[at]]
                    - entries[at] * u0
                    - entries[at + second] * u1
                    - entries[at + third] * u2
                    - entries[at + fourth] * u3;
        }
    }

    @Override
    boolean divide(int column, double limit) {
        double pivot = entries[diagonal + column] + sum[column];
        sum[column] = 0;
        pivots.diagonal.re[column] = pivot;
        double inverse = 1 / pivot;
        pivots.inverse.re[column] = inverse;
        double[] kept = undivided.re;
        for (int at = starts[column], end = starts[column + 1]; at < end; at++) {
            double entry = entries[at] + sum[rows[at]];
            sum[rows[at]] = 0;
            if (kept.length > 0) {
                kept[at] = entry;
            }
            entry *= inverse;
            entries[at] = entry;
            if (!(Math.abs(entry) <= limit)) {
                return false;
            }
        }
        return pivots.admits(column, Math.abs(pivot));
    }

    @Override
    void divideUpper() {
        int[] columns = upper.columns();
        double[] inverses = pivots.inverse.re;
        for (int entry = 0; entry < columns.length; entry++) {
            entries[rows.length + entry] *= inverses[columns[entry]];
        }
    }
}
