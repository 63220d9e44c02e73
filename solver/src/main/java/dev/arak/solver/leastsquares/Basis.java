package dev.arak.solver.leastsquares;

import dev.arak.solver.machine.Loops;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.vectors.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Orthonormal vectors. */
final class Basis {
    final List<Vector> vectors = new ArrayList<>();

    int size() {
        return vectors.size();
    }

    /** Takes from a vector what lies in their span. Twice is enough (Kahan). */
    Vector remove(Vector x) {
        for (int pass = 0; pass < 2; pass++) {
            for (Vector known : vectors) {
                x.add(known.dot(x).times(-1), known);
            }
        }
        return x;
    }

    /** Adds a vector's part outside their span, in its place. */
    void add(Vector x) {
        Heap.admit((long) Double.BYTES * (x.re.length + x.im.length), "the null space");
        double length = remove(x).norm2();
        vectors.add(length > 0 ? x.scale(1 / length) : x);
    }

    static Vector random(int length, boolean complex, Loops loops, SplittableRandom random) {
        Vector x = Vector.zeros(length, complex, loops);
        Arrays.setAll(x.re, i -> random.nextDouble(-1, 1));
        return x;
    }
}
