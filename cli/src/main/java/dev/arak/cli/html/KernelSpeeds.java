package dev.arak.cli.html;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.arak.Calibration.Fit;
import dev.arak.Calibration.Processor;
import dev.arak.Calibration.Timing;
import dev.arak.cli.html.Plot.Point;
import dev.arak.models.Arithmetic;
import dev.arak.models.Kernel;
import dev.arak.models.KernelCost;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;

/** One kernel's timings and polynomials as points: the operations of a call, and the operations a second. */
record KernelSpeeds(Arithmetic arithmetic, Kernel kernel) {
    private static final double BINS_PER_DECADE = 3;

    Optional<Fit> fit(Processor processor) {
        return processor.fits().stream()
                .filter(fit -> fit.arithmetic() == arithmetic && fit.kernel() == kernel)
                .findAny();
    }

    /** A device's sample is a batch, which counts as that many calls of its mean size. */
    List<Point> measured(Processor processor) {
        return samples(processor).stream()
                .map(sample -> new Point(size(sample), sample.operations() / sample.seconds()))
                .toList();
    }

    /**
     * A polynomial in up to three sizes is no curve over the operations. It becomes one at the shapes that really occur:
     * those that a processor's samples have at each size. Curves over the same shapes can be compared point by point.
     */
    List<Point> curve(Processor fitted, Processor shapes) {
        KernelCost cost = fitted.model().cost(arithmetic, kernel);
        Map<Long, List<Timing>> bins = samples(shapes).stream()
                .collect(groupingBy(
                        sample -> Math.round(BINS_PER_DECADE * Math.log10(size(sample))), TreeMap::new, toList()));
        return bins.values().stream()
                .map(bin -> {
                    double operations =
                            bin.stream().mapToDouble(Timing::operations).sum();
                    double calls = bin.stream().mapToDouble(Timing::calls).sum();
                    double seconds = bin.stream()
                            .mapToDouble(sample -> sample.calls() * cost.seconds(sample.m(), sample.n(), sample.k()))
                            .sum();
                    return new Point(operations / calls, operations / seconds);
                })
                .toList();
    }

    /** The size from which one curve stays above another over the same shapes, if it ends above it. */
    static OptionalDouble overtakes(List<Point> challenger, List<Point> holder) {
        int first = challenger.size();
        while (first > 0
                && challenger.get(first - 1).y() > holder.get(first - 1).y()) {
            first--;
        }
        if (first == challenger.size()) {
            return OptionalDouble.empty();
        }
        if (first == 0) {
            return OptionalDouble.of(challenger.get(0).x());
        }
        // The curves are drawn straight on logarithmic axes, so that is how they cross.
        double behind =
                Math.log(holder.get(first - 1).y() / challenger.get(first - 1).y());
        double ahead = Math.log(challenger.get(first).y() / holder.get(first).y());
        double from = challenger.get(first - 1).x();
        return OptionalDouble.of(from * Math.pow(challenger.get(first).x() / from, behind / (behind + ahead)));
    }

    private List<Timing> samples(Processor processor) {
        return processor.timings().stream()
                .filter(sample ->
                        sample.arithmetic() == arithmetic && sample.kernel() == kernel && sample.operations() > 0)
                .toList();
    }

    private double size(Timing sample) {
        return sample.operations() / sample.calls();
    }
}
