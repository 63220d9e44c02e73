package dev.arak.models.internal;

import dev.arak.models.Arithmetic;
import dev.arak.models.CostModel;
import dev.arak.models.Kernel;
import dev.arak.models.KernelCost;

/** An immutable model that gives each kernel's seconds as a polynomial of its {@link Family}. */
public final class PolynomialModel implements CostModel {
    private final String name;
    private final String source;
    private final CoefficientTable table;
    private final Notes notes;

    PolynomialModel(String name, String source, CoefficientTable table, Notes notes) {
        this.notes = notes;
        this.name = name;
        this.source = source;
        this.table = table;
    }

    @Override
    public String name() {
        return name;
    }

    /** Where the model came from, for people. */
    public String source() {
        return source;
    }

    /** What the file says beyond its polynomials. */
    public Notes notes() {
        return notes;
    }

    /** Whether the model prices this kernel. A CPU model prices all; what a GPU model omits stays on the CPU. */
    public boolean covers(Arithmetic arithmetic, Kernel kernel) {
        return table.get(arithmetic, kernel).length > 0;
    }

    /** A copy of the coefficients, in the order of the family's monomials; empty if the kernel is not covered. */
    public double[] coefficients(Arithmetic arithmetic, Kernel kernel) {
        return table.get(arithmetic, kernel).clone();
    }

    @Override
    public KernelCost cost(Arithmetic arithmetic, Kernel kernel) {
        return new Polynomial(Family.of(kernel), table.get(arithmetic, kernel));
    }

    @Override
    public String toString() {
        return name + " (" + source + ")";
    }

    private static final class Polynomial implements KernelCost {
        private final Family family;
        private final double[] coefficients;

        Polynomial(Family family, double[] coefficients) {
            this.family = family;
            this.coefficients = coefficients;
        }

        @Override
        public double seconds(int m, int n, int k) {
            if (coefficients.length == 0) {
                return Double.POSITIVE_INFINITY;
            }
            double seconds = family.evaluate(coefficients, m, n, k);
            return seconds > 0 ? seconds : 0;
        }
    }
}
