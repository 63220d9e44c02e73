package dev.arak.solver.supernodal.plan;

import dev.arak.models.Kernel;
import dev.arak.models.internal.Shape;
import dev.arak.solver.symbolic.Structure;

/** Adds up the prices of a step's calls. The dearest call stands for the step in traces and in learning. */
public final class TaskCost {
    private final Prices prices;
    private final KernelCalls calls;
    private double seconds;
    private double dearest;
    private Kernel kernel = Kernel.POTRF;
    private int m;
    private int n;
    private int k;

    public TaskCost(Structure structure, Prices prices) {
        this.prices = prices;
        calls = new KernelCalls(structure, prices.form, this::add);
    }

    /** Forgets the last step, and prices this one. */
    public TaskCost of(Step step) {
        seconds = 0;
        dearest = -1;
        calls.describe(step);
        return this;
    }

    private void add(Kernel called, int rows, int columns, int depth) {
        double price = prices.seconds(called, rows, columns, depth);
        seconds += price;
        if (price > dearest) {
            dearest = price;
            kernel = called;
            m = rows;
            n = columns;
            k = depth;
        }
    }

    public double seconds() {
        return seconds;
    }

    /** Whether the step calls any kernel, and so has a {@link #kernel()} and a {@link #shape()}. */
    public boolean hasCalls() {
        return dearest >= 0;
    }

    public Kernel kernel() {
        return kernel;
    }

    public Shape shape() {
        return new Shape(m, n, k);
    }
}
