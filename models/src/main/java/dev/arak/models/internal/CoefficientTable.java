package dev.arak.models.internal;

import dev.arak.models.Arithmetic;
import dev.arak.models.Kernel;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The coefficients for every arithmetic and kernel that follow from a model file's lines, by PaStiX's rules. */
final class CoefficientTable {
    private static final double[] UNSET = {};

    /** PaStiX propagates nothing to these keys. Unless a line gives one, it costs as much as its full-rank value. */
    private static final Map<Kernel, Kernel> FULL_RANK_TWINS =
            Map.of(Kernel.TRSM_BLOK_LR, Kernel.TRSM_BLOK_2D, Kernel.GEMM_BLOK_LRLR, Kernel.GEMM_BLOK_2D2D);

    private final Map<Arithmetic, Map<Kernel, double[]>> slots = new EnumMap<>(Arithmetic.class);

    private CoefficientTable() {}

    /** The order of the lines matters: each overwrites its own slot, but spreads only into slots that are unset. */
    static CoefficientTable of(List<ModelLine> lines) {
        var table = new CoefficientTable();
        Set<Family> spread = EnumSet.noneOf(Family.class);
        for (ModelLine line : lines) {
            table.slotsOf(line.arithmetic()).put(line.kernel(), line.coefficients());
            // A family's first line leaves none of its slots unset.
            if (spread.add(Family.of(line.kernel()))) {
                table.propagate(line);
            }
        }
        for (Map<Kernel, double[]> row : table.slots.values()) {
            for (Map.Entry<Kernel, Kernel> twins : FULL_RANK_TWINS.entrySet()) {
                row.putIfAbsent(twins.getKey(), row.getOrDefault(twins.getValue(), UNSET));
            }
        }
        return table;
    }

    /** The stored array itself, which is empty for an unset slot. */
    double[] get(Arithmetic arithmetic, Kernel kernel) {
        return slots.getOrDefault(arithmetic, Map.of()).getOrDefault(kernel, UNSET);
    }

    /** Propagation sets all of a family or none of it, so one arithmetic tells for all. */
    Set<Family> omittedFamilies() {
        Set<Family> omitted = EnumSet.noneOf(Family.class);
        for (Kernel kernel : Kernel.values()) {
            if (get(Arithmetic.DOUBLE, kernel).length == 0) {
                omitted.add(Family.of(kernel));
            }
        }
        return omitted;
    }

    /** A new table whose unset slots come from {@code fallback}. */
    CoefficientTable orElse(CoefficientTable fallback) {
        var merged = new CoefficientTable();
        for (Arithmetic arithmetic : Arithmetic.values()) {
            for (Kernel kernel : Kernel.values()) {
                double[] own = get(arithmetic, kernel);
                merged.slotsOf(arithmetic).put(kernel, own.length > 0 ? own : fallback.get(arithmetic, kernel));
            }
        }
        return merged;
    }

    private void propagate(ModelLine line) {
        Arithmetic source = line.arithmetic();
        for (Kernel kernel : Kernel.values()) {
            if (Family.of(kernel) != Family.of(line.kernel()) || FULL_RANK_TWINS.containsKey(kernel)) {
                continue;
            }
            slotsOf(source).putIfAbsent(kernel, convert(line, kernel));
            for (Arithmetic target : Arithmetic.values()) {
                double[] scaled = scale(get(source, kernel), 0, relativeCost(target, source));
                slotsOf(target).putIfAbsent(kernel, scaled);
            }
        }
    }

    /** LU works on two triangles and the symmetric factorizations on one, which shows in the N² and N³ terms. */
    private static double[] convert(ModelLine line, Kernel target) {
        return scale(line.coefficients(), 2, triangles(target) / triangles(line.kernel()));
    }

    /** PaStiX's guess at how many times longer a kernel takes in one arithmetic than in another. */
    private static double relativeCost(Arithmetic one, Arithmetic other) {
        return (Notation.code(one) + 1.0) / (Notation.code(other) + 1.0);
    }

    private static double triangles(Kernel kernel) {
        return kernel == Kernel.GETRF ? 2 : 1;
    }

    private static double[] scale(double[] coefficients, int firstTerm, double factor) {
        double[] scaled = coefficients.clone();
        for (int term = firstTerm; term < scaled.length; term++) {
            scaled[term] *= factor;
        }
        return scaled;
    }

    private Map<Kernel, double[]> slotsOf(Arithmetic arithmetic) {
        Map<Kernel, double[]> row = slots.get(arithmetic);
        if (row == null) {
            row = new EnumMap<>(Kernel.class);
            slots.put(arithmetic, row);
        }
        return row;
    }
}
