package dev.arak.examples;

import dev.arak.Arak;
import dev.arak.Factorization;
import dev.arak.Transpose;
import dev.arak.matrix.SparseLayout;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/**
 * The AC power flow of a network with one slack bus, by Newton's method, as its load rises hour by hour. Each step
 * hands the Jacobian's values to one factorization and solves into one array, so the loop makes no garbage.
 */
public final class PowerFlow {
    private static final int BUSES = 300;

    /** Bus 0 is the slack. Each other one has an angle and a voltage to find, and a balance of P and of Q. */
    private static final int UNKNOWNS = 2 * (BUSES - 1);

    /** The series admittance G + iB of every line, per unit. */
    private static final double G = 10;

    private static final double B = -40;

    private final List<int[]> lines = new ArrayList<>();
    private final double[] angle = new double[BUSES];
    private final double[] voltage = new double[BUSES];
    private final double[] mismatch = new double[UNKNOWNS];

    /** The Jacobian as triplets, in the order that the lines give them; those at one position are summed. */
    private final int[] rows;

    private final int[] columns;
    private final double[] values;
    private int entries;

    private PowerFlow() {
        Random random = new Random(1);
        for (int bus = 1; bus < BUSES; bus++) {
            for (int ties = bus % 3 == 0 ? 2 : 1; ties > 0; ties--) {
                lines.add(new int[] {bus, random.nextInt(bus)});
            }
        }
        rows = new int[16 * lines.size()];
        columns = new int[rows.length];
        values = new double[rows.length];
        Arrays.fill(voltage, 1);
    }

    public static void main(String[] args) {
        PowerFlow grid = new PowerFlow();
        grid.linearize(0);
        SparseLayout layout =
                SparseLayout.ofTriplets(UNKNOWNS, Symmetry.GENERAL, grid.rows, grid.columns, grid.entries, 0);
        SparseMatrix first = layout.matrix(grid.values);
        try (Factorization f = Arak.analyze(first).factorize(first)) {
            for (int hour = 1; hour <= 4; hour++) {
                int steps = grid.solve(0.02 * hour, layout, f);
                System.out.printf(
                        "hour %d takes %d steps; the lowest voltage is %.4f%n",
                        hour, steps, Arrays.stream(grid.voltage).min().orElseThrow());
            }
        }
    }

    private int solve(double load, SparseLayout layout, Factorization f) {
        int steps = 0;
        while (linearize(load) > 1e-10) {
            if (++steps > 5) {
                throw new AssertionError("Newton's method does not converge as it should");
            }
            f.refactorize(layout, values);
            f.solve(mismatch, mismatch, Transpose.NONE);
            for (int bus = 1; bus < BUSES; bus++) {
                angle[bus] -= mismatch[2 * bus - 2];
                voltage[bus] -= mismatch[2 * bus - 1];
            }
        }
        return steps;
    }

    /** Fills the mismatches and their Jacobian, and returns the largest mismatch. */
    private double linearize(double load) {
        entries = 0;
        for (int row = 0; row < UNKNOWNS; row++) {
            mismatch[row] = row % 2 == 0 ? load : 0.3 * load;
        }
        for (int k = 0; k < lines.size(); k++) {
            int[] ends = lines.get(k);
            addFlow(ends[0], ends[1]);
            addFlow(ends[1], ends[0]);
        }
        double largest = 0;
        for (double value : mismatch) {
            largest = Math.max(largest, Math.abs(value));
        }
        return largest;
    }

    /** The power that leaves bus i for bus j, and its derivatives. */
    private void addFlow(int i, int j) {
        if (i == 0) {
            return;
        }
        double cos = Math.cos(angle[i] - angle[j]);
        double sin = Math.sin(angle[i] - angle[j]);
        double active = G * cos + B * sin;
        double reactive = G * sin - B * cos;
        double both = voltage[i] * voltage[j];
        int p = 2 * i - 2;
        int q = p + 1;
        mismatch[p] += G * voltage[i] * voltage[i] - both * active;
        mismatch[q] += -B * voltage[i] * voltage[i] - both * reactive;
        addDerivatives(p, i, both * reactive, 2 * G * voltage[i] - voltage[j] * active);
        addDerivatives(p, j, -both * reactive, -voltage[i] * active);
        addDerivatives(q, i, -both * active, -2 * B * voltage[i] - voltage[j] * reactive);
        addDerivatives(q, j, both * active, -voltage[i] * reactive);
    }

    private void addDerivatives(int row, int bus, double byAngle, double byVoltage) {
        for (int part = 0; bus > 0 && part < 2; part++) {
            rows[entries] = row;
            columns[entries] = 2 * bus - 2 + part;
            values[entries++] = part == 0 ? byAngle : byVoltage;
        }
    }
}
