package dev.arak.solver.supernodal;

import dev.arak.kernels.Pivoting;
import dev.arak.kernels.ScaledEntries;
import dev.arak.kernels.factor.FactorBuilder;
import dev.arak.solver.supernodal.plan.Run;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One factor to be filled. A Schur complement and a calibration each fill it in their own way. */
public final class Job {
    public final FactorBuilder builder;
    public final Side rows;
    public final Side columns;
    public final ScaledEntries entries;
    public final Pivoting pivoting;
    private final Supplier<Run> tasks;
    private @Nullable Run run;

    Job(FactorBuilder builder, Side rows, Side columns, ScaledEntries entries, Pivoting pivoting, Supplier<Run> tasks) {
        this.builder = builder;
        this.rows = rows;
        this.columns = columns;
        this.entries = entries;
        this.pivoting = pivoting;
        this.tasks = tasks;
    }

    /** The usual way. */
    public void fill() {
        begin();
        runTasks();
    }

    /** Begins the factor with the problem's entries. */
    public void begin() {
        builder.begin(entries, pivoting);
    }

    /** Runs the plan's tasks on a factor that has begun. */
    public void runTasks() {
        run = tasks.get();
    }

    /** How the tasks went, if they ran. */
    @Nullable
    Run run() {
        return run;
    }
}
