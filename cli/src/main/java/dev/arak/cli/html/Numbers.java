package dev.arak.cli.html;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Numbers short enough for an axis. */
final class Numbers {
    private static final String[] PREFIXES = {"p", "n", "µ", "m", "", "k", "M", "G", "T", "P"};
    private static final int NO_PREFIX = 4;

    private Numbers() {}

    /** At most three digits, and an SI prefix: "2.5 ms", or "40k" where there is no unit. */
    static String si(double value, String unit) {
        BigDecimal rounded = new BigDecimal(value, new MathContext(3));
        int exponent = rounded.precision() - rounded.scale() - 1;
        int prefix = Math.max(0, Math.min(PREFIXES.length - 1, NO_PREFIX + Math.floorDiv(exponent, 3)));
        String digits = rounded.movePointLeft(3 * (prefix - NO_PREFIX))
                .stripTrailingZeros()
                .toPlainString();
        return digits + (unit.isEmpty() ? "" : " ") + PREFIXES[prefix] + unit;
    }

    static String seconds(double seconds) {
        return si(seconds, "s");
    }

    static String plain(double value) {
        return si(value, "");
    }

    static String powerOfTen(double value) {
        long exponent = Math.round(Math.log10(value));
        return exponent == 0 ? "1" : "1e" + exponent;
    }

    static String percent(double share) {
        return String.format(Locale.ROOT, "%.0f%%", 100 * share);
    }

    static String count(long count, String one, String many) {
        return String.format(Locale.US, "%,d %s", count, count == 1 ? one : many);
    }
}
