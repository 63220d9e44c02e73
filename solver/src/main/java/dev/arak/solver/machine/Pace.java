package dev.arak.solver.machine;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * How many times their predicted seconds this machine's factorizations have taken. That is nearly one number for each engine,
 * but not quite the same for short columns as for long ones, whose products profit more from wide vectors. It scales
 * predictions, and decides nothing. Thread-safe.
 */
public final class Pace {
    /** Each class of factors has columns about four times as long as the one before. */
    private static final int CLASSES = 8;

    /** No processor is further from a model. Beyond that, something else has taken the time, such as a listener or a busy machine. */
    private static final double MOST_RATIO = 10;

    private static final String FORMAT = "format = 1";
    private static final List<String> ENGINES = List.of("supernodal", "column");

    /** By engine and class; 0 where nothing has been measured. */
    private final double[] ratios = new double[2 * CLASSES];

    private boolean hasChanged;

    /** The entry for a factor whose entries lie in columns of this mean length. */
    public static int entry(boolean byColumns, double columnLength) {
        return (byColumns ? CLASSES : 0) + Math.max(0, Math.min(CLASSES - 1, Math.getExponent(columnLength) / 2));
    }

    /** That of the engine's nearest class that has been measured. */
    public synchronized OptionalDouble ratio(int entry) {
        int first = entry - entry % CLASSES;
        int nearest = -1;
        for (int other = first; other < first + CLASSES; other++) {
            nearest = ratios[other] > 0 && (nearest < 0 || Math.abs(other - entry) < Math.abs(nearest - entry))
                    ? other
                    : nearest;
        }
        return nearest < 0 ? OptionalDouble.empty() : OptionalDouble.of(ratios[nearest]);
    }

    public synchronized void set(int entry, double ratio) {
        if (ratio >= 1 / MOST_RATIO && ratio <= MOST_RATIO && ratio != ratios[entry]) {
            ratios[entry] = ratio;
            hasChanged = true;
        }
    }

    /**
     * Its text, if anything has been measured since it was last asked for.
     *
     * @param model names the model whose predictions it scales
     */
    synchronized Optional<String> news(String model) {
        StringBuilder text = new StringBuilder(heading(model));
        for (int entry = 0; entry < ratios.length; entry++) {
            if (ratios[entry] > 0) {
                text.append(ENGINES.get(entry / CLASSES))
                        .append(' ')
                        .append(entry % CLASSES)
                        .append(' ')
                        .append(ratios[entry])
                        .append('\n');
            }
        }
        boolean isNew = hasChanged;
        hasChanged = false;
        return isNew ? Optional.of(text.toString()) : Optional.empty();
    }

    /** What was measured against another model says nothing. */
    static Pace parse(String text, String model) throws IOException {
        Pace pace = new Pace();
        int start = text.indexOf(heading(model));
        for (String line : start < 0
                ? new String[0]
                : text.substring(start + heading(model).length()).split("\n", -1)) {
            String[] fields = line.split(" ", -1);
            try {
                if (!line.isEmpty() && !line.startsWith("#")) {
                    int entry = Objects.checkIndex(ENGINES.indexOf(fields[0]), 2) * CLASSES
                            + Objects.checkIndex(Integer.parseInt(fields[1]), CLASSES);
                    pace.set(entry, Double.parseDouble(fields[2]));
                }
            } catch (IndexOutOfBoundsException | NumberFormatException malformed) {
                throw new IOException("a line is not ENGINE CLASS RATIO", malformed);
            }
        }
        pace.hasChanged = false;
        return pace;
    }

    private static String heading(String model) {
        return FORMAT + "\nmodel = " + model + "\n";
    }
}
