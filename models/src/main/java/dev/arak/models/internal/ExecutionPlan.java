package dev.arak.models.internal;

import java.util.Collections;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Which implementation of an operation is fastest from which size on: a number of threads, or {@link #DEVICE}. */
public final class ExecutionPlan {
    public static final int DEVICE = 0;
    public static final ExecutionPlan SEQUENTIAL = new ExecutionPlan(Map.of(0L, 1));

    private static final Pattern RANGE = Pattern.compile("(\\d+):(device|[1-9]\\d*)");

    private final NavigableMap<Long, Integer> choices = new TreeMap<>();

    /** The first choice also serves all smaller sizes, and neighbours that agree are merged. */
    ExecutionPlan(Map<Long, Integer> choiceFromSize) {
        new TreeMap<>(choiceFromSize).forEach((size, choice) -> {
            if (choices.isEmpty() || !choices.lastEntry().getValue().equals(choice)) {
                choices.put(choices.isEmpty() ? 0 : size, choice);
            }
        });
    }

    /** Reads the form {@code 0:1 65536:4 9000000:device}. */
    public static ExecutionPlan parse(String text) {
        Map<Long, Integer> choices = new TreeMap<>();
        for (String field : text.strip().split("\\s+", -1)) {
            Matcher range = RANGE.matcher(field);
            if (!range.matches()) {
                throw new IllegalArgumentException(field + " is not SIZE:CHOICE");
            }
            choices.put(
                    Long.parseLong(range.group(1)),
                    range.group(2).equals("device") ? DEVICE : Integer.parseInt(range.group(2)));
        }
        return new ExecutionPlan(choices);
    }

    public int choice(long size) {
        return choices.floorEntry(size).getValue();
    }

    /** From each size on, the choice. */
    public NavigableMap<Long, Integer> ranges() {
        return Collections.unmodifiableNavigableMap(choices);
    }

    /**
     * The threads for a size. Where the plan takes all the cores that it was measured on, a larger machine adds threads
     * as long as each has as much to do as when that range began.
     */
    public int threads(long size, int measuredCores) {
        Map.Entry<Long, Integer> range = choices.floorEntry(size);
        int threads = Math.max(1, range.getValue());
        boolean saturated = threads > 1 && threads >= measuredCores && range.getKey() > 0;
        return saturated ? (int) Math.min(Integer.MAX_VALUE, (double) threads * size / range.getKey()) : threads;
    }

    @Override
    public String toString() {
        return choices.entrySet().stream()
                .map(range -> range.getKey() + ":" + (range.getValue() == DEVICE ? "device" : range.getValue()))
                .collect(Collectors.joining(" "));
    }
}
