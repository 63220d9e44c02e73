package dev.arak.bench.comparison;

import com.google.gson.Gson;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** The first and the best time of each phase of a run, under the keys that the peers use. */
final class Timings {
    private final Map<String, Double> figures = new HashMap<>();

    <T> T time(String phase, Supplier<T> work) {
        long start = System.nanoTime();
        T result = work.get();
        double taken = (System.nanoTime() - start) / 1e9;
        figures.putIfAbsent("first_" + phase + "_seconds", taken);
        figures.merge(phase + "_seconds", taken, Math::min);
        return result;
    }

    void put(String key, double value) {
        figures.put(key, value);
    }

    void print() {
        System.out.println(new Gson().toJson(figures));
    }
}
