package dev.arak.solver.leastsquares;

import dev.arak.scheduler.Runner;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.vectors.Column;
import dev.arak.solver.vectors.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Orthonormal vectors on some columns. */
final class Basis {
    /** A vector that keeps this share of its length in a pass of Gram and Schmidt needs no other (Kahan). */
    private static final double KEPT = 0.5;

    /** Each pass removes 16 digits' worth, and units span at most so many times that. */
    private static final int MOST_PASSES = 40;

    /** A column may stand for a dependence if its entry is at least this share of the largest. */
    private static final double SIZEABLE = 0.01;

    final int[] columns;
    final List<Vector> vectors = new ArrayList<>();

    Basis(int[] columns) {
        this.columns = columns;
    }

    /** A whole vector's entries in these columns. */
    Vector local(Vector whole) {
        Vector local = Vector.zeros(columns.length, whole.isComplex(), whole.loops);
        new Column(whole.re, whole.im, 0, columns.length, 1).gather(columns, local);
        return local;
    }

    void put(Vector local, Vector whole) {
        new Column(whole.re, whole.im, 0, columns.length, 1).scatter(columns, local);
    }

    /** Takes from a local vector what lies in their span. */
    Vector remove(Vector x) {
        double after = vectors.isEmpty() ? 0 : x.normInf();
        for (int pass = 0; after > 0 && pass < MOST_PASSES; pass++) {
            double before = after;
            for (Vector known : vectors) {
                x.add(known.dot(x).times(-1), known);
            }
            after = x.normInf();
            after = pass == 0 || after < KEPT * before ? after : 0;
        }
        return x;
    }

    /** Adds a local vector's part outside their span, in its place. */
    Vector add(Vector x) {
        Heap.admit((long) Double.BYTES * (x.re.length + x.im.length), "the null space");
        vectors.add(normalize(remove(normalize(x))));
        return x;
    }

    static Vector normalize(Vector x) {
        double length = x.scale(1 / Column.unitFor(x.normInf())).norm2();
        return length > 0 ? x.scale(1 / length) : x;
    }

    /**
     * As many columns as there are vectors, on which those are independent: by elimination with the largest entries, or else
     * with the last that are sizeable.
     */
    IntStream pivots(boolean last) {
        List<Vector> rest = vectors.stream().map(Vector::copy).toList();
        int[] chosen = new int[rest.size()];
        for (int k = 0; k < chosen.length; k++) {
            Runner.checkCancelled();
            Vector x = rest.get(k);
            double least = x.normInf() * (last ? SIZEABLE : 1);
            int pivot = columns.length - 1;
            while (x.abs(pivot) < least) {
                pivot--;
            }
            chosen[k] = columns[pivot];
            for (Vector later : rest.subList(k + 1, chosen.length)) {
                later.add(later.column.get(pivot).over(x.column.get(pivot)).times(-1), x)
                        .clear(pivot);
            }
        }
        return IntStream.of(chosen);
    }

    static Vector random(int length, boolean complex, Loops loops, SplittableRandom random) {
        Vector x = Vector.zeros(length, complex, loops);
        Arrays.setAll(x.re, i -> random.nextDouble(-1, 1));
        return x;
    }
}
