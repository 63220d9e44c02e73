package dev.arak.sequences;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The faults of a run by their kind, and what the run has exercised. */
final class Findings {
    private static final int SEEDS_SHOWN = 5;

    /** The sequences that have one kind of fault, and the story of the first. */
    private record Kind(Set<Long> seeds, String story) {}

    private final Map<String, Kind> kinds = new TreeMap<>();
    private final Set<Object> seen = new HashSet<>();

    void add(String kind, long seed, List<String> log, String evidence) {
        kinds.computeIfAbsent(
                        kind, first -> new Kind(new LinkedHashSet<>(), String.join("\n  ", log) + "\n  => " + evidence))
                .seeds
                .add(seed);
    }

    void saw(Object event) {
        seen.add(event);
    }

    Set<Object> seen() {
        return seen;
    }

    boolean hasFaults() {
        return !kinds.isEmpty();
    }

    /** A table of the kinds, and then the first sequence of each up to its fault. */
    String report(int sequences) {
        StringBuilder table = new StringBuilder("Of " + sequences + " sequences, so many had each fault:\n");
        StringBuilder stories = new StringBuilder();
        kinds.forEach((name, kind) -> {
            List<Long> seeds = kind.seeds.stream().limit(SEEDS_SHOWN).toList();
            table.append("%6d  %s, first with the seeds %s\n".formatted(kind.seeds.size(), name, seeds));
            stories.append("\n%s (-Darak.sequences.seed=%d)\n  %s\n".formatted(name, seeds.get(0), kind.story));
        });
        return table.append(stories).toString();
    }
}
