package dev.arak.models.internal;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongFunction;

/**
 * Finds an execution plan by adaptive halving, after SkePU: a range whose two ends have the same winner is closed, and
 * any other is cut at its geometric middle.
 */
public final class PlanTuner {
    /** Threads can win in the middle and lose at both ends, where memory is the limit, so a range is always cut twice. */
    private static final int SHALLOWEST = 2;

    private static final int DEEPEST = 10;

    /** Timings cannot tell sizes apart that are closer than this factor. */
    private static final double NARROWEST = 1.1;

    /** An implementation must be this much faster to beat one with fewer threads. */
    private static final double MARGIN = 1.03;

    /** A choice is good if it is within this factor of the best. */
    private static final double GOOD_ENOUGH = 1.1;

    private final LongFunction<Map<Integer, Double>> timer;
    private final Map<Long, Integer> winners = new TreeMap<>();

    private PlanTuner(LongFunction<Map<Integer, Double>> timer) {
        this.timer = timer;
    }

    /**
     * Times as few sizes as it takes.
     *
     * @param smallest a size at which one thread is known to be best
     * @param timer for a size, the seconds that each choice takes
     */
    public static ExecutionPlan tune(long smallest, long largest, LongFunction<Map<Integer, Double>> timer) {
        PlanTuner tuner = new PlanTuner(timer);
        tuner.winners.put(smallest, 1);
        tuner.halve(smallest, largest, 0);
        return new ExecutionPlan(tuner.winners);
    }

    public static boolean choosesWell(ExecutionPlan plan, long size, Map<Integer, Double> seconds) {
        return seconds.getOrDefault(plan.choice(size), Double.POSITIVE_INFINITY)
                <= GOOD_ENOUGH * Collections.min(seconds.values());
    }

    private void halve(long low, long high, int depth) {
        if ((winner(low) != winner(high) || depth < SHALLOWEST) && depth < DEEPEST && high > NARROWEST * low + 1) {
            long middle = Math.round(Math.sqrt((double) low * high));
            halve(low, middle, depth + 1);
            halve(middle, high, depth + 1);
        }
    }

    private int winner(long size) {
        return winners.computeIfAbsent(size, unused -> {
            int winner = 1;
            double best = Double.POSITIVE_INFINITY;
            for (Map.Entry<Integer, Double> timing : new TreeMap<>(timer.apply(size)).entrySet()) {
                if (timing.getValue() * MARGIN < best) {
                    winner = timing.getKey();
                    best = timing.getValue();
                }
            }
            return winner;
        });
    }
}
