package dev.arak.models.internal;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What Arak adds to a model file, in lines that PaStiX takes for comments: {@code # arak KEY = VALUE}. */
public final class Notes {
    /** The version of these lines. */
    public static final int FORMAT = 1;

    private static final Pattern LINE = Pattern.compile("#\\s*arak\\s+(plan\\s+)?([a-z/-]+)\\s*=\\s*(.*)");

    private final Map<String, Double> numbers = new LinkedHashMap<>();
    private final Map<String, ExecutionPlan> plans = new LinkedHashMap<>();

    /** Takes in a line if it is a note. Those after a later format's version are skipped. */
    void read(String line, Consumer<String> faults) {
        Matcher note = LINE.matcher(line.toLowerCase(Locale.ROOT));
        if (!note.matches() || number("format", FORMAT) > FORMAT) {
            return;
        }
        try {
            if (note.group(1) != null) {
                plans.put(note.group(2), ExecutionPlan.parse(note.group(3)));
            } else {
                put(note.group(2), Double.parseDouble(note.group(3)));
            }
        } catch (IllegalArgumentException malformed) {
            faults.accept("'" + note.group(3) + "' is no value for " + note.group(2));
        }
    }

    public Notes put(String key, double value) {
        if (!(value >= 0 && Double.isFinite(value))) {
            throw new IllegalArgumentException(key + " cannot be " + value);
        }
        numbers.put(key, value);
        return this;
    }

    public void put(String operation, ExecutionPlan plan) {
        plans.put(operation, plan);
    }

    public double number(String key, double otherwise) {
        return numbers.getOrDefault(key, otherwise);
    }

    public Map<String, Double> numbers() {
        return Collections.unmodifiableMap(numbers);
    }

    public Map<String, ExecutionPlan> plans() {
        return Collections.unmodifiableMap(plans);
    }

    public String text() {
        StringBuilder text = new StringBuilder("# arak format = " + FORMAT + "\n");
        numbers.forEach((key, value) -> text.append("# arak " + key + " = " + value.floatValue() + "\n"));
        plans.forEach((operation, plan) -> text.append("# arak plan " + operation + " = " + plan + "\n"));
        return text.toString();
    }
}
