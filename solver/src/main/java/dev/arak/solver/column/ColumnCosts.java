package dev.arak.solver.column;

import dev.arak.models.internal.Notes;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.machine.DeviceModel;
import java.util.List;

/**
 * The time of the column engine.
 *
 * @param column the seconds of a real refactorization for each column, entry of a triangle and multiply-add
 */
public record ColumnCosts(double column, double entry, double product) {
    private static final List<String> KEYS =
            List.of("column-seconds", "column-entry-seconds", "column-product-seconds");

    /** What complex numbers cost beyond real ones, which go in runs. */
    private static final double COMPLEX_ENTRY = 3;

    private static final double COMPLEX_PRODUCT = 5;

    /** The two sweeps of a solve, for each entry of L. */
    private static final double SWEEP_SECONDS = 3e-9;

    public static ColumnCosts of(DeviceModel cpu) {
        return new ColumnCosts(cpu.note(KEYS.get(0)), cpu.note(KEYS.get(1)), cpu.note(KEYS.get(2)));
    }

    /** Whether a model prices this engine. Otherwise its prices are for another machine than these are. */
    public static boolean areIn(DeviceModel cpu) {
        return KEYS.stream().allMatch(cpu::has);
    }

    public void addTo(Notes notes) {
        notes.put(KEYS.get(0), column).put(KEYS.get(1), entry).put(KEYS.get(2), product);
    }

    /** A factorization with the nonzeros and the flops of an {@link Outline}. */
    public double seconds(Problem problem, long nonzeros, double flops) {
        return seconds(problem, problem.matrix().rows(), nonzeros, flops);
    }

    private double seconds(Problem problem, int columns, long nonzeros, double flops) {
        boolean complex = problem.type().complex();
        return columns * column
                + problem.form().triangles()
                        * ((nonzeros - columns) * entry * (complex ? COMPLEX_ENTRY : 1)
                                + (flops - nonzeros) / 2 * product * (complex ? COMPLEX_PRODUCT : 1));
    }

    /** How many refactorizations a first factor takes, with its search for pivots or its patterns, and its plan. */
    static double firstOverLater(Problem problem) {
        return problem.isGeneral() ? 7 : problem.form().pivots() ? 12 : 6;
    }

    /** A factorization and a solve, for some of a problem's columns. */
    public double stepSeconds(Problem problem, int columns, long nonzeros, double flops) {
        return seconds(problem, columns, nonzeros, flops)
                + nonzeros * SWEEP_SECONDS * (problem.type().complex() ? 2 : 1);
    }
}
