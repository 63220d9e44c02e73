package dev.arak.solver.calibration;

import dev.arak.kernels.factor.FactorBuilder;
import dev.arak.kernels.factor.PanelKernels;
import dev.arak.models.Kernel;
import dev.arak.models.internal.Family;
import dev.arak.models.internal.PolynomialFit.Sample;
import dev.arak.solver.supernodal.plan.FactorPlan;
import dev.arak.solver.supernodal.plan.KernelCalls;
import dev.arak.solver.supernodal.plan.Step;
import java.util.Arrays;
import java.util.function.BiConsumer;

/**
 * Times each kernel call inside a real factorization, and so in the cache state that it really has. One thread makes
 * the same calls in each run. Each keeps its least time, since a disturbance only ever adds to it.
 */
final class TimedCalls {
    private final FactorPlan plan;
    private float[] nanos = new float[0];
    private int calls;

    /** What has been measured since the last call was recorded. */
    private long pending;

    TimedCalls(FactorPlan plan) {
        this.plan = plan;
    }

    void run(FactorBuilder factor) {
        calls = 0;
        Stopwatch stopwatch = new Stopwatch(factor.worker(0));
        for (Step step : plan.steps()) {
            stopwatch.shapes.begin(step);
            pending = 0;
            stopwatch.loading = 0;
            step.run(stopwatch, plan.structure());
        }
    }

    private void record() {
        if (calls == nanos.length) {
            nanos = Arrays.copyOf(nanos, 2 * calls + 64);
            Arrays.fill(nanos, calls, nanos.length, Float.POSITIVE_INFINITY);
        }
        nanos[calls] = Math.min(nanos[calls], (float) pending);
        calls++;
        pending = 0;
    }

    /** Tells each call with its time, less what reading the clock took. */
    void forEach(BiConsumer<Kernel, Sample> consumer) {
        long clock = Long.MAX_VALUE;
        for (int reading = 0; reading < 1000; reading++) {
            clock = Math.min(clock, -System.nanoTime() + System.nanoTime());
        }
        double overhead = (double) clock;
        calls = 0;
        KernelCalls shapes = new KernelCalls(plan.structure(), plan.form(), (kernel, m, n, k) -> {
            double seconds = Math.max(1, nanos[calls++] - overhead) / 1e9;
            int triangles = Family.of(kernel) == Family.FACTOR ? 1 : plan.form().triangles();
            consumer.accept(kernel, new Sample(Family.of(kernel).monomials(m, n, k), seconds / triangles));
        });
        plan.steps().forEach(shapes::describe);
    }

    private final class Stopwatch implements PanelKernels {
        private final PanelKernels kernels;
        private final KernelCalls shapes =
                new KernelCalls(plan.structure(), plan.form(), (kernel, m, n, k) -> record());

        /** The time spent on opening and assembling, which goes to the panel's TRSM. */
        private long loading;

        Stopwatch(PanelKernels kernels) {
            this.kernels = kernels;
        }

        @Override
        public void open(int panel, int fromRow, int toRow) {
            shapes.open(panel, fromRow, toRow);
            loading = -System.nanoTime();
            kernels.open(panel, fromRow, toRow);
        }

        @Override
        public void assemble() {
            kernels.assemble();
            loading += System.nanoTime();
        }

        @Override
        public void update(int source, int first, int count) {
            pending -= System.nanoTime();
            kernels.update(source, first, count);
            pending += System.nanoTime();
            shapes.update(source, first, count);
        }

        @Override
        public void factor(int panel) {
            factorDiagonal(panel);
            solveRows(panel, 0, plan.structure().layout().height(panel));
            finish(panel);
        }

        @Override
        public void factorDiagonal(int panel) {
            pending = -System.nanoTime();
            kernels.factorDiagonal(panel);
            pending += System.nanoTime();
            shapes.factorDiagonal(panel);
        }

        @Override
        public void solveRows(int panel, int fromRow, int toRow) {
            pending = loading - System.nanoTime();
            kernels.solveRows(panel, fromRow, toRow);
            pending += System.nanoTime();
            shapes.solveRows(panel, fromRow, toRow);
        }

        @Override
        public void finish(int panel) {
            pending = -System.nanoTime();
            kernels.finish(panel);
            pending += System.nanoTime();
            shapes.finish(panel);
            pending = 0;
        }
    }
}
