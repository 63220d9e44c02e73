package dev.arak.solver.leastsquares;

import dev.arak.solver.machine.Loops;
import dev.arak.solver.vectors.Column;
import dev.arak.solver.vectors.Vector;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A space of vectors over a matrix's columns, with an orthonormal basis in each of the {@link Components} that it touches. */
final class Subspace {
    private final Components parts;
    private final NavigableMap<Integer, Basis> bases = new TreeMap<>();

    Subspace(Components parts) {
        this.parts = parts;
    }

    Basis in(int part) {
        return bases.computeIfAbsent(part, unused -> new Basis(parts.columns(part)));
    }

    int dimension() {
        return bases.values().stream().mapToInt(basis -> basis.vectors.size()).sum();
    }

    /** Takes from a vector what lies in this space. */
    Vector remove(Vector x) {
        for (Basis basis : bases.values()) {
            if (!basis.vectors.isEmpty()) {
                basis.put(basis.remove(basis.local(x)), x);
            }
        }
        return x;
    }

    /** The space of these vectors with each entry multiplied by its column's scale, and then made orthonormal or only of length 1. */
    Subspace scaled(double[] scales, boolean orthogonal) {
        Subspace other = new Subspace(parts);
        bases.forEach((part, basis) -> {
            double[] own = IntStream.of(basis.columns)
                    .mapToDouble(column -> scales[column])
                    .toArray();
            for (Vector x : basis.vectors) {
                Vector scaled = x.copy().weigh(own, false);
                if (orthogonal) {
                    other.in(part).add(scaled);
                } else {
                    other.in(part).vectors.add(Basis.normalize(scaled));
                }
            }
        });
        return other;
    }

    /** The sum of each component's first vector, that of their second ones, and so on. */
    Stream<Vector> layers(boolean complex, Loops loops) {
        int most = bases.values().stream()
                .mapToInt(basis -> basis.vectors.size())
                .max()
                .orElse(0);
        return IntStream.range(0, most).mapToObj(k -> {
            Vector sum = Vector.zeros(parts.of.length, complex, loops);
            bases.values().stream()
                    .filter(basis -> k < basis.vectors.size())
                    .forEach(basis -> basis.put(basis.vectors.get(k), sum));
            return sum;
        });
    }

    /** See {@link Basis#pivots}. */
    int[] pivots(boolean last) {
        return bases.values().stream()
                .flatMapToInt(basis -> basis.pivots(last))
                .sorted()
                .toArray();
    }

    /** Fills as many zero columns as it has dimensions. */
    void write(List<Column> targets) {
        Iterator<Column> next = targets.iterator();
        for (Basis basis : bases.values()) {
            for (Vector x : basis.vectors) {
                Column target = next.next();
                new Column(target.re(), target.im(), target.offset(), basis.columns.length, 1)
                        .scatter(basis.columns, x);
            }
        }
    }
}
