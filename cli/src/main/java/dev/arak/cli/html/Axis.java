package dev.arak.cli.html;

import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A range of values with its title and its labelled ticks. It may run backwards. */
record Axis(String title, double from, double to, boolean logarithmic, List<Tick> ticks) {
    private static final int MOST_TICKS = 7;

    record Tick(double value, String label) {}

    /** From 0 to a positive end, with ticks 1, 2 or 5 times a power of ten apart. */
    static Axis linear(String title, double end, DoubleFunction<String> label) {
        double decade = Math.pow(10, Math.floor(Math.log10(end / MOST_TICKS)));
        double step = DoubleStream.of(decade, 2 * decade, 5 * decade)
                .filter(candidate -> end / candidate <= MOST_TICKS)
                .findFirst()
                .orElse(10 * decade);
        List<Tick> ticks = IntStream.rangeClosed(0, (int) (end / step + 1e-9))
                .mapToObj(i -> new Tick(i * step, label.apply(i * step)))
                .toList();
        return new Axis(title, 0, end, false, ticks);
    }

    /** The same with ticks at whole numbers only. */
    static Axis counting(String title, int end) {
        List<Tick> whole = linear(title, end, Numbers::plain).ticks.stream()
                .filter(tick -> tick.value == Math.rint(tick.value))
                .toList();
        return new Axis(title, 0, end, false, whole);
    }

    /** The whole decades around those of the values that have a logarithm. */
    static Axis logarithmic(String title, DoubleStream values, DoubleFunction<String> label) {
        double[] exponents =
                values.map(Math::log10).filter(Double::isFinite).sorted().toArray();
        int low = exponents.length == 0 ? 0 : (int) Math.floor(exponents[0]);
        int high = exponents.length == 0 ? 1 : Math.max(low + 1, (int) Math.ceil(exponents[exponents.length - 1]));
        int stride = (high - low) / MOST_TICKS + 1;
        List<Tick> ticks = IntStream.rangeClosed(low, high)
                .filter(exponent -> exponent % stride == 0)
                .mapToObj(exponent -> new Tick(Math.pow(10, exponent), label.apply(Math.pow(10, exponent))))
                .toList();
        return new Axis(title, Math.pow(10, low), Math.pow(10, high), true, ticks);
    }

    /** Downwards, row i lies between i and i + 1. Its name may be empty. */
    static Axis rows(List<String> names) {
        List<Tick> ticks = IntStream.range(0, names.size())
                .mapToObj(row -> new Tick(row + 0.5, names.get(row)))
                .toList();
        return new Axis("", names.size(), 0, false, ticks);
    }

    Axis reversed() {
        return new Axis(title, to, from, logarithmic, ticks);
    }

    /** How far along the axis a value lies, from 0 to 1. What is beyond an end lies on it. */
    double share(double value) {
        double share = logarithmic
                ? (Math.log(value) - Math.log(from)) / (Math.log(to) - Math.log(from))
                : (value - from) / (to - from);
        return Math.max(0, Math.min(1, share));
    }
}
