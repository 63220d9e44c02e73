package dev.arak.cli.html;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.arak.cli.html.Plot.Point;
import dev.arak.models.Arithmetic;
import dev.arak.models.Kernel;
import dev.arak.models.internal.Family;
import dev.arak.models.internal.PolynomialFit;
import dev.arak.models.internal.PolynomialFit.Sample;
import dev.arak.solver.calibration.Measured;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** One kernel's timings and polynomials as points: the operations of a call, and the operations a second. */
record KernelSpeeds(Arithmetic arithmetic, Kernel kernel) {
    private static final double BINS_PER_DECADE = 3;

    Optional<PolynomialFit> fit(Measured processor) {
        return Optional.ofNullable(
                processor.kernels().fits.getOrDefault(arithmetic, Map.of()).get(kernel));
    }

    /** A device's sample is a batch, which counts as that many calls of its mean size. */
    List<Point> measured(Measured processor) {
        return samples(processor).stream()
                .map(sample -> new Point(size(sample), operations(sample) / sample.seconds()))
                .toList();
    }

    /**
     * A polynomial in up to three sizes is no curve over the operations. It becomes one at the shapes that really occur:
     * those that a processor's samples have at each size. Curves over the same shapes can be compared point by point.
     */
    List<Point> curve(PolynomialFit fit, Measured shapes) {
        Map<Long, List<Sample>> bins = samples(shapes).stream()
                .collect(groupingBy(
                        sample -> Math.round(BINS_PER_DECADE * Math.log10(size(sample))), TreeMap::new, toList()));
        return bins.values().stream()
                .map(bin -> {
                    double operations =
                            bin.stream().mapToDouble(this::operations).sum();
                    double calls = bin.stream().mapToDouble(KernelSpeeds::calls).sum();
                    double seconds = bin.stream()
                            .mapToDouble(sample -> predicted(fit, sample))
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

    private List<Sample> samples(Measured processor) {
        return processor.kernels().samples(arithmetic, kernel).stream()
                .filter(sample -> operations(sample) > 0)
                .toList();
    }

    private double size(Sample sample) {
        return operations(sample) / calls(sample);
    }

    /** The first monomial of each call is 1. */
    private static double calls(Sample sample) {
        return sample.monomials()[0];
    }

    /** The last monomial is N³, M·N² or M·N·K. */
    private double operations(Sample sample) {
        double perMonomial = switch (Family.of(kernel)) {
            case FACTOR -> kernel == Kernel.GETRF ? 2 / 3.0 : 1 / 3.0;
            case TRSM -> 1;
            case GEMM -> 2;
        };
        boolean complex = arithmetic == Arithmetic.COMPLEX_FLOAT || arithmetic == Arithmetic.COMPLEX_DOUBLE;
        return (complex ? 4 : 1) * perMonomial * sample.monomials()[sample.monomials().length - 1];
    }

    private static double predicted(PolynomialFit fit, Sample sample) {
        return IntStream.range(0, sample.monomials().length)
                .mapToDouble(term -> fit.coefficients()[term] * sample.monomials()[term])
                .sum();
    }
}
