package dev.arak;

import dev.arak.models.Arithmetic;
import dev.arak.models.CostModel;
import dev.arak.models.Kernel;
import dev.arak.models.KernelCost;
import dev.arak.models.internal.ExecutionPlan;
import dev.arak.models.internal.LearnedCost;
import dev.arak.models.internal.LearnedModel;
import dev.arak.models.internal.PolynomialModel;
import dev.arak.models.internal.Shape;
import dev.arak.models.learning.History;
import dev.arak.solver.machine.DeviceModel;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;

/**
 * The cost model in force for a core or a GPU, with what runs have taught it and what calibration has measured beside.
 *
 * @see Arak#model
 */
public final class ProcessorModel implements CostModel {
    /** In an execution plan, the choice of the device in place of a number of threads. */
    public static final int DEVICE = ExecutionPlan.DEVICE;

    /**
     * How much has been learned about one kernel.
     *
     * @param shapes the different sizes that were timed
     * @param samples the times that were kept
     */
    public record Learned(int shapes, int samples) {}

    private final DeviceModel model;

    ProcessorModel(DeviceModel model) {
        this.model = model;
    }

    @Override
    public String name() {
        return model.prior().name();
    }

    /** Returns where the model is from: a file, the embedded ones, this machine's calibration, or the application. */
    public String source() {
        return polynomials().map(PolynomialModel::source).orElse("the application");
    }

    /** Returns the cost as the scheduler sees it, with what has been learned. */
    @Override
    public KernelCost cost(Arithmetic arithmetic, Kernel kernel) {
        return model.refined().cost(arithmetic, kernel);
    }

    /** Returns what the cost of one call rests on. Sizes that the kernel does not have are 0. */
    LearnedCost.Kind basis(Arithmetic arithmetic, Kernel kernel, int m, int n, int k) {
        return model.refined() instanceof LearnedModel learned
                ? learned.cost(arithmetic, kernel).source(new Shape(m, n, k))
                : LearnedCost.Kind.PRIOR;
    }

    /** Returns a kernel's coefficients in the order of a model file, if the model has a polynomial for it. */
    public Optional<double[]> coefficients(Arithmetic arithmetic, Kernel kernel) {
        return polynomials()
                .filter(known -> known.covers(arithmetic, kernel))
                .map(known -> known.coefficients(arithmetic, kernel).clone());
    }

    /** Returns the model file's other figures, such as {@code task-seconds}, by their names there. */
    public Map<String, Double> measured() {
        return polynomials()
                .map(known -> Collections.unmodifiableMap(known.notes().numbers()))
                .orElse(Map.of());
    }

    /** Returns each operation's execution plan: from each size on, the threads that are fastest, or {@link #DEVICE}. */
    public Map<String, NavigableMap<Long, Integer>> plans() {
        return ranges(model.plans());
    }

    static Map<String, NavigableMap<Long, Integer>> ranges(Map<String, ExecutionPlan> plans) {
        Map<String, NavigableMap<Long, Integer>> ranges = new LinkedHashMap<>();
        plans.forEach((operation, plan) -> ranges.put(operation, plan.ranges()));
        return Collections.unmodifiableMap(ranges);
    }

    /** Returns what has been learned, by the names that the learned-model file gives the kernels. */
    public Map<String, Learned> learned() {
        Map<String, Learned> learned = new LinkedHashMap<>();
        if (model.refined() instanceof LearnedModel known) {
            known.histories().forEach((symbol, history) -> {
                Collection<History.Entry> entries = history.entries().values();
                learned.put(
                        symbol,
                        new Learned(
                                entries.size(),
                                entries.stream()
                                        .mapToInt(entry -> 1 + entry.accepted())
                                        .sum()));
            });
        }
        return Collections.unmodifiableMap(learned);
    }

    private Optional<PolynomialModel> polynomials() {
        return model.prior() instanceof PolynomialModel polynomials ? Optional.of(polynomials) : Optional.empty();
    }

    @Override
    public String toString() {
        return name() + " (" + source() + ")";
    }
}
