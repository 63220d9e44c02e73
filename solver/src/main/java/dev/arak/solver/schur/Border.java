package dev.arak.solver.schur;

import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.matrix.internal.Limits;
import dev.arak.ordering.Graph;
import dev.arak.scheduler.IntList;
import dev.arak.solver.analysis.Constraint;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.symbolic.EliminationTree;
import dev.arak.solver.symbolic.Patterns;
import dev.arak.threads.Workers;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The unknowns that a Schur complement keeps; the others are the interior. All that concerns pivots and solves sees
 * the matrix {@linkplain #decoupled decoupled}, and only the factorization's updates see it whole.
 */
final class Border implements Constraint {

    /** Scaled down by this power of two, the border's entries count for nothing in any test of a pivot. */
    private static final int FADE = 100;

    /** A border's scale goes no lower than this power of two, and raises no entry of A₂₂ above that one. */
    private static final int LEAST_EXPONENT = -1000;

    private static final int MOST_EXPONENT = 800;

    final int[] unknowns;

    /** Each unknown's place in the border, or -1. */
    private final int[] place;

    Border(int[] kept, int order) {
        unknowns = kept.clone();
        Limits.denseLength(unknowns.length, unknowns.length);
        place = new int[order];
        Arrays.fill(place, -1);
        for (int k = 0; k < unknowns.length; k++) {
            if (unknowns[k] < 0 || unknowns[k] >= order) {
                throw new IllegalArgumentException("there is no unknown " + unknowns[k] + " to keep among " + order);
            }
            if (has(unknowns[k])) {
                throw new IllegalArgumentException("unknown " + unknowns[k] + " is named twice");
            }
            place[unknowns[k]] = k;
        }
    }

    int size() {
        return unknowns.length;
    }

    int order() {
        return place.length;
    }

    boolean has(int unknown) {
        return place[unknown] >= 0;
    }

    int place(int unknown) {
        return place[unknown];
    }

    /** The matrix with the border's whole diagonal stored. */
    SparseMatrix padded(SparseMatrix a) {
        SparseMatrix.Builder builder = SparseMatrix.builder(a.rows(), a.symmetry());
        for (int column = 0; column < a.columns(); column++) {
            if (has(column)) {
                builder.add(column, column, 0);
            }
            for (int entry = a.columnStart(column); entry < a.columnStart(column + 1); entry++) {
                if (a.isComplex()) {
                    builder.add(a.rowIndex(entry), column, a.real(entry), a.imaginary(entry));
                } else {
                    builder.add(a.rowIndex(entry), column, a.real(entry));
                }
            }
        }
        return builder.build();
    }

    /** [A₁₁ 0; 0 c·I] in the pattern of a padded matrix, with a c that leaves the norm that of A₁₁. */
    SparseMatrix decoupled(SparseMatrix a) {
        double[] re = new double[a.storedEntries()];
        double[] im = new double[a.isComplex() ? re.length : 0];
        double largest = 0;
        for (int column = 0; column < a.columns(); column++) {
            for (int entry = a.columnStart(column); !has(column) && entry < a.columnStart(column + 1); entry++) {
                if (!has(a.rowIndex(entry))) {
                    largest = Math.max(largest, Scaling.magnitude(a, entry));
                    re[entry] = a.real(entry);
                    if (a.isComplex()) {
                        im[entry] = a.imaginary(entry);
                    }
                }
            }
        }
        for (int unknown : unknowns) {
            int entry = Patterns.find(a, unknown, unknown);
            re[entry] = largest > 0 ? largest : 1;
            // A real interior must not make a complex symmetric matrix pass for Hermitian.
            if (a.isComplex() && a.symmetry() == Symmetry.SYMMETRIC) {
                im[entry] = re[entry];
            }
        }
        return a.isComplex() ? a.withValues(re, im) : a.withValues(re);
    }

    /** The interior's scaling, with scales for the border that fade out its coupling to the interior. */
    Scaling faded(SparseMatrix a, Scaling interior) {
        boolean symmetric = a.symmetry() != Symmetry.GENERAL;
        double[] rowLargest = new double[size()];
        double[] columnLargest = symmetric ? rowLargest : new double[size()];
        double corner = 1;
        for (int column = 0; column < a.columns(); column++) {
            for (int entry = a.columnStart(column); entry < a.columnStart(column + 1); entry++) {
                int row = a.rowIndex(entry);
                if (has(row) && !has(column)) {
                    rowLargest[place[row]] =
                            Math.max(rowLargest[place[row]], Scaling.magnitude(a, entry) * interior.columns()[column]);
                } else if (has(column) && !has(row)) {
                    columnLargest[place[column]] =
                            Math.max(columnLargest[place[column]], Scaling.magnitude(a, entry) * interior.rows()[row]);
                } else if (has(row)) {
                    corner = Math.max(corner, Scaling.magnitude(a, entry));
                }
            }
        }
        int most = Math.max(0, MOST_EXPONENT - Math.getExponent(corner)) / 2;
        return new Scaling(faded(interior.rows(), rowLargest, most), faded(interior.columns(), columnLargest, most));
    }

    private double[] faded(double[] scales, double[] largest, int mostExponent) {
        double[] faded = scales.clone();
        for (int k = 0; k < size(); k++) {
            int exponent = largest[k] == 0 ? 0 : -FADE - Math.getExponent(largest[k]);
            faded[unknowns[k]] = Math.scalb(1.0, Math.max(LEAST_EXPONENT, Math.min(mostExponent, exponent)));
        }
        return faded;
    }

    /** The graph that an ordering should see: the interior's. */
    @Override
    public Graph isolated(Graph graph) {
        return size() == 0 ? graph : edited(graph, false);
    }

    /** The tree of an order with the border moved to its end, where the first of it fills in all the rest. */
    @Override
    public EliminationTree tree(Graph joined, int[] order, Workers workers) {
        if (size() == 0) {
            return new EliminationTree(joined, order, order.length, workers);
        }
        int[] last = IntStream.concat(IntStream.of(order).filter(unknown -> !has(unknown)), IntStream.of(unknowns))
                .toArray();
        return new EliminationTree(joined, last, order.length - size(), workers);
    }

    /** The graph with the edges inside the border replaced by a star around its first unknown. */
    @Override
    public Graph joined(Graph graph) {
        return size() == 0 ? graph : edited(graph, true);
    }

    private Graph edited(Graph graph, boolean joins) {
        int[] starts = new int[graph.size() + 1];
        IntList neighbours = new IntList();
        for (int vertex = 0; vertex < graph.size(); vertex++) {
            for (int edge = graph.starts()[vertex]; edge < graph.starts()[vertex + 1]; edge++) {
                int other = graph.neighbours()[edge];
                if (joins ? !has(vertex) || !has(other) : !has(vertex) && !has(other)) {
                    neighbours.add(other);
                }
            }
            if (joins && place[vertex] == 0) {
                Arrays.stream(unknowns, 1, size()).forEach(neighbours::add);
            } else if (joins && has(vertex)) {
                neighbours.add(unknowns[0]);
            }
            starts[vertex + 1] = neighbours.size();
        }
        return Graph.of(starts, neighbours.toArray());
    }
}
