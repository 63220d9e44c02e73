package dev.arak.cli.output;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Quantities as people read them: three digits and a unit. */
public final class Units {
    private Units() {}

    /** The seconds since a reading of {@link System#nanoTime()}. */
    public static double since(long start) {
        return (System.nanoTime() - start) / 1e9;
    }

    public static String seconds(double seconds) {
        return seconds >= 1
                ? digits(seconds) + " s"
                : seconds >= 1e-4 ? digits(seconds * 1e3) + " ms" : digits(seconds * 1e6) + " us";
    }

    public static String count(int count, String thing) {
        return count + " " + thing + (count == 1 ? "" : "s");
    }

    public static String bytes(double bytes) {
        return scaled(bytes, 1024, " B", " KiB", " MiB", " GiB", " TiB");
    }

    /** Reads a size such as 4096, 512M or 1.5 GiB. Each unit is 1024 of the one before, as for -Xmx. */
    public static long parseBytes(String text) {
        Matcher size = Pattern.compile("(\\d+(?:\\.\\d+)?)\\s*(?:([kmgt])i?)?b?")
                .matcher(text.strip().toLowerCase(Locale.ROOT));
        if (!size.matches()) {
            throw new IllegalArgumentException("'" + text + "' is no size such as 512M or 4G");
        }
        return (long) Math.scalb(
                Double.parseDouble(size.group(1)),
                size.group(2) == null ? 0 : 10 * (1 + "kmgt".indexOf(size.group(2))));
    }

    public static String flops(double operations) {
        return scaled(operations, 1000, " flop", " kflop", " Mflop", " Gflop", " Tflop", " Pflop");
    }

    private static String scaled(double value, int step, String... units) {
        int unit = 0;
        double shown = value;
        for (; shown >= step && unit + 1 < units.length; unit++) {
            shown /= step;
        }
        return (unit == 0 ? Long.toString(Math.round(shown)) : digits(shown)) + units[unit];
    }

    private static String digits(double value) {
        return String.format(Locale.US, value >= 100 ? "%.0f" : "%.3g", value);
    }
}
