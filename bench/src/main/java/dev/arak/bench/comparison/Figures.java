package dev.arak.bench.comparison;

import com.google.gson.JsonObject;

/** One solver's seconds and peak resident bytes on one problem. */
record Figures(double factorize, double analyze, double firstAnswer, double solve, double memory) {
    static Figures of(JsonObject report) {
        double analyze = report.get("analyze_seconds").getAsDouble();
        double solve = report.get("solve_seconds").getAsDouble();
        return new Figures(
                report.get("factorize_seconds").getAsDouble(),
                analyze,
                analyze + report.get("first_factorize_seconds").getAsDouble() + solve,
                solve,
                report.get("peak_rss_bytes").getAsDouble());
    }

    /** The better of each figure, since noise only ever slows a run. */
    Figures best(Figures other) {
        return new Figures(
                Math.min(factorize, other.factorize),
                Math.min(analyze, other.analyze),
                Math.min(firstAnswer, other.firstAnswer),
                Math.min(solve, other.solve),
                Math.min(memory, other.memory));
    }

    /** Above 1 where this solver is ahead. */
    double[] leadOver(Figures peer) {
        return new double[] {
            peer.factorize / factorize,
            peer.analyze / analyze,
            peer.firstAnswer / firstAnswer,
            peer.solve / solve,
            peer.memory / memory
        };
    }
}
