package dev.arak.models.internal;

import dev.arak.models.Arithmetic;
import dev.arak.models.CostModel;
import dev.arak.models.Kernel;
import dev.arak.models.learning.History;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** One device's model, refined by the times of real runs. They are kept by symbol, such as {@code d/potrf}. */
public final class LearnedModel implements CostModel {
    private static final String HEADER = "# arak learned format = 1";

    private final CostModel prior;
    private final Map<String, History> histories = new ConcurrentHashMap<>();
    private final Map<String, LearnedCost> costs = new ConcurrentHashMap<>();

    public LearnedModel(CostModel prior) {
        this.prior = prior;
    }

    /** Reads what {@link #text()} wrote: a line for each shape, with its symbol, sizes, mean and sample counts. */
    public static LearnedModel parse(String text, CostModel prior) throws IOException {
        List<String> lines = text.lines().toList();
        if (!lines.contains(HEADER)) {
            throw new IOException("it is in an unknown format");
        }
        LearnedModel model = new LearnedModel(prior);
        for (String line : lines) {
            if (!line.startsWith("#")) {
                model.read(line.split(";", -1));
            }
        }
        return model;
    }

    private void read(String[] fields) throws IOException {
        try {
            var shape = new History.Sizes(
                    Integer.parseInt(fields[1]), Integer.parseInt(fields[2]), Integer.parseInt(fields[3]));
            history(fields[0])
                    .put(
                            shape,
                            new History.Entry(
                                    Double.parseDouble(fields[4]),
                                    Integer.parseInt(fields[5]),
                                    Integer.parseInt(fields[6])));
        } catch (NumberFormatException | IndexOutOfBoundsException malformed) {
            throw new IOException("it has a malformed line", malformed);
        }
    }

    public String text() {
        StringBuilder text = new StringBuilder(HEADER + "\n");
        histories()
                .forEach((symbol, history) -> history.entries().forEach((shape, entry) -> {
                    List.of(symbol, shape.m(), shape.n(), shape.k(), entry.mean(), entry.accepted())
                            .forEach(field -> text.append(field).append(';'));
                    text.append(entry.rejected()).append('\n');
                }));
        return text.toString();
    }

    /** The symbols that have measurements. */
    public Map<String, History> histories() {
        Map<String, History> measured = new TreeMap<>(histories);
        measured.values().removeIf(history -> history.entries().isEmpty());
        return measured;
    }

    @Override
    public String name() {
        return prior.name();
    }

    @Override
    public LearnedCost cost(Arithmetic arithmetic, Kernel kernel) {
        return costs.computeIfAbsent(
                Notation.letter(arithmetic) + "/" + Notation.label(kernel),
                symbol -> new LearnedCost(prior.cost(arithmetic, kernel), history(symbol)));
    }

    private History history(String symbol) {
        return histories.computeIfAbsent(symbol, unused -> new History());
    }
}
