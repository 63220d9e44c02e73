package dev.arak.solver.calibration;

import dev.arak.models.Arithmetic;
import dev.arak.models.CostModel;
import dev.arak.models.Kernel;
import dev.arak.models.internal.Family;
import dev.arak.models.internal.Models;
import dev.arak.models.internal.Notation;
import dev.arak.models.internal.PolynomialFit;
import dev.arak.models.internal.PolynomialFit.Sample;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The polynomials of one device, from samples to the lines of a model file. */
public final class FittedKernels {
    private static final int SAMPLES_BY_TIME = 800;
    private static final int SAMPLES_BY_COUNT = 200;
    private static final int FEWEST_SAMPLES = 10;

    public final Map<Arithmetic, Map<Kernel, PolynomialFit>> fits = new EnumMap<>(Arithmetic.class);

    private final Map<Arithmetic, Map<Kernel, List<Sample>>> fitted = new EnumMap<>(Arithmetic.class);

    public void fit(Arithmetic arithmetic, Kernel kernel, List<Sample> samples) {
        if (samples.size() >= FEWEST_SAMPLES) {
            List<Sample> picked = representative(samples);
            fits.computeIfAbsent(arithmetic, unused -> new EnumMap<>(Kernel.class))
                    .put(kernel, PolynomialFit.of(picked));
            fitted.computeIfAbsent(arithmetic, unused -> new EnumMap<>(Kernel.class))
                    .put(kernel, picked);
        }
    }

    /** The timings behind a fit, with its outliers and those held out; none if there is no such fit. */
    public List<Sample> samples(Arithmetic arithmetic, Kernel kernel) {
        return fitted.getOrDefault(arithmetic, Map.of()).getOrDefault(kernel, List.of());
    }

    /** The polynomials alone, as a model file's reader gets them. */
    public CostModel model(String name) {
        try {
            return Models.parse("Arak on " + name + "\n" + lines(), "this calibration");
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    /** Most calls are tiny and most time is in the large ones. Picks evenly along both, so that neither is drowned. */
    private static List<Sample> representative(List<Sample> samples) {
        double total = samples.stream().mapToDouble(Sample::seconds).sum();
        List<Sample> picked = new ArrayList<>();
        double due = 0;
        for (Sample sample : samples) {
            due += SAMPLES_BY_TIME * sample.seconds() / total + (double) SAMPLES_BY_COUNT / samples.size();
            if (due >= 1 || samples.size() <= SAMPLES_BY_COUNT) {
                picked.add(sample);
                due %= 1;
            }
        }
        return picked;
    }

    /** Arak has one storage layout, and devices have no low-rank blocks, so those kernels get the costs of what runs. */
    private static Kernel standIn(Kernel kernel, boolean tilesApart) {
        boolean tile = tilesApart && kernel.name().contains("BLOK");
        return switch (Family.of(kernel)) {
            case FACTOR -> kernel;
            case TRSM -> tile ? Kernel.TRSM_BLOK_2D : Kernel.TRSM_CBLK_2D;
            case GEMM -> tile ? Kernel.GEMM_BLOK_2D2D : Kernel.GEMM_CBLK_2D2D;
        };
    }

    /** A kernel that had too few samples is left to the reader's propagation. */
    String lines() {
        StringBuilder text = new StringBuilder();
        fits.forEach((arithmetic, byKernel) -> {
            for (Kernel kernel : Kernel.values()) {
                PolynomialFit fit = Stream.of(kernel, standIn(kernel, true), standIn(kernel, false))
                        .map(byKernel::get)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null);
                if (fit != null) {
                    text.append(Notation.code(arithmetic)).append(';').append(Notation.label(kernel));
                    for (double coefficient : fit.coefficients()) {
                        text.append(coefficient == 0 ? ";0" : String.format(Locale.ROOT, ";%.4e", coefficient));
                    }
                    text.append('\n');
                }
            }
        });
        return text.toString();
    }
}
