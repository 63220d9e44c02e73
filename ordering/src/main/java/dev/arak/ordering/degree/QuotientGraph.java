package dev.arak.ordering.degree;

import static dev.arak.ordering.support.BucketQueue.NONE;

import dev.arak.ordering.graph.WeightedGraph;
import dev.arak.ordering.support.BucketQueue;
import dev.arak.ordering.support.Cancellation;
import dev.arak.ordering.support.Hashing;
import dev.arak.ordering.support.WorkArrays;
import java.util.Arrays;

/**
 * Minimum degree elimination in the space of the original graph.
 *
 * <p>A vertex is a <i>variable</i> until it is eliminated. It then becomes an <i>element</i> e, which stands for the
 * clique L(e) that its elimination leaves. A variable lists its elements first, and then the variables that it reaches
 * by no element. That list never grows, so it stays where the graph had it.
 */
public final class QuotientGraph {
    private final Cancellation cancellation;
    private final BucketQueue queue = new BucketQueue();

    /** The lists of the variables. */
    private int[] lists = WorkArrays.NO_INTS;
    /** The cliques of the elements, in the order of elimination. */
    private int[] cliques = WorkArrays.NO_INTS;

    private int cliquesEnd;
    /** A variable's place in {@link #lists}, or an element's in {@link #cliques}. */
    private int[] start = WorkArrays.NO_INTS;
    /** The length of that list; 0 for an element that another has absorbed. */
    private int[] length = WorkArrays.NO_INTS;

    private int[] elementCount = WorkArrays.NO_INTS;
    /** The vertices that a variable stands for: negated while it is in the pivot's clique, and 0 once it is gone. */
    private int[] weight = WorkArrays.NO_INTS;
    /** A bound on a variable's external degree, or the weight of an element's clique. */
    private int[] degree = WorkArrays.NO_INTS;
    /** For an element e that meets the pivot p, the weight of L(e) \ L(p); for a variable in L(p), its list's hash. */
    private int[] outside = WorkArrays.NO_INTS;
    /** The last pivot that this element met, or the negative stamp of the last comparison of lists that held it. */
    private int[] mark = WorkArrays.NO_INTS;
    /** Rings of the vertices that are eliminated together. */
    private int[] nextTwin = WorkArrays.NO_INTS;

    private int[] firstOfHash = WorkArrays.NO_INTS;
    private int[] nextOfHash = WorkArrays.NO_INTS;

    private int[] order = WorkArrays.NO_INTS;
    private int comparisonStamp;
    private int ordered;
    private int interior;
    private int remainingWeight;

    public QuotientGraph(Cancellation cancellation) {
        this.cancellation = cancellation;
    }

    /**
     * Orders the vertices below {@code interior}. The others are the halo: they count in degrees, but stay.
     *
     * @param adjacency the graph's neighbours or a copy of them, which is overwritten
     */
    public void eliminate(WeightedGraph graph, int interior, int[] adjacency, int[] order) {
        this.lists = adjacency;
        this.interior = interior;
        this.order = order;
        load(graph);
        for (int pivot = queue.poll(); pivot != NONE; pivot = queue.poll()) {
            cancellation.check();
            emit(pivot);
            formClique(pivot);
            measureElements(pivot);
            updateVariables(pivot);
            mergeTwins(pivot);
            requeue(pivot);
        }
    }

    private void load(WeightedGraph graph) {
        int size = graph.size;
        start = WorkArrays.atLeast(start, size);
        length = WorkArrays.atLeast(length, size);
        elementCount = WorkArrays.atLeast(elementCount, size);
        weight = WorkArrays.atLeast(weight, size);
        degree = WorkArrays.atLeast(degree, size);
        outside = WorkArrays.atLeast(outside, size);
        mark = WorkArrays.atLeast(mark, size);
        nextTwin = WorkArrays.atLeast(nextTwin, size);
        cliques = WorkArrays.atLeast(cliques, size + graph.arcs() / 4);
        queue.reset(size, graph.totalWeight + 1);
        cliquesEnd = 0;
        comparisonStamp = 0;
        ordered = 0;
        remainingWeight = graph.totalWeight;
        for (int v = 0; v < size; v++) {
            cancellation.checkAt(v);
            loadVariable(graph, v);
        }
    }

    private void loadVariable(WeightedGraph graph, int v) {
        start[v] = graph.starts[v];
        length[v] = graph.degree(v);
        elementCount[v] = 0;
        weight[v] = graph.weights[v];
        mark[v] = v;
        nextTwin[v] = v;
        int sum = 0;
        for (int p = start[v], end = p + length[v]; p < end; p++) {
            sum += graph.weights[lists[p]];
        }
        degree[v] = sum;
        if (v < interior) {
            queue.add(v, sum);
        }
    }

    /** Appends a variable and its twins to the order. */
    private void emit(int v) {
        int twin = v;
        do {
            order[ordered++] = twin;
            twin = nextTwin[twin];
        } while (twin != v);
        remainingWeight -= Math.abs(weight[v]);
        weight[v] = 0;
    }

    /** L(p) is the union of p's variables and of the cliques of its elements, which p absorbs. */
    private void formClique(int pivot) {
        reserveClique(Math.min(degree[pivot], remainingWeight));
        int cliqueStart = cliquesEnd;
        int variablesStart = start[pivot] + elementCount[pivot];
        for (int p = start[pivot]; p < variablesStart; p++) {
            int element = lists[p];
            gather(cliques, start[element], start[element] + length[element]);
            length[element] = 0;
            degree[element] = 0;
        }
        gather(lists, variablesStart, start[pivot] + length[pivot]);
        start[pivot] = cliqueStart;
        length[pivot] = cliquesEnd - cliqueStart;
        elementCount[pivot] = NONE;
    }

    private void gather(int[] source, int from, int to) {
        for (int p = from; p < to; p++) {
            int v = source[p];
            if (weight[v] > 0) {
                weight[v] = -weight[v];
                cliques[cliquesEnd++] = v;
                if (v < interior) {
                    queue.remove(v);
                }
            }
        }
    }

    /** Closes the gaps that absorbed elements left, and grows the store if it is still more than half full. */
    private void reserveClique(int room) {
        if (room <= cliques.length - cliquesEnd) {
            return;
        }
        cliquesEnd = 0;
        for (int k = 0; k < ordered; k++) {
            int element = order[k];
            if (elementCount[element] == NONE && length[element] > 0) {
                System.arraycopy(cliques, start[element], cliques, cliquesEnd, length[element]);
                start[element] = cliquesEnd;
                cliquesEnd += length[element];
            }
        }
        if (cliquesEnd + room > cliques.length / 2) {
            cliques = Arrays.copyOf(cliques, WorkArrays.grown(cliques.length, cliquesEnd + room));
        }
    }

    /** Finds |L(e) \ L(p)| for every element e that meets L(p), by subtracting the members of L(p) from |L(e)|. */
    private void measureElements(int pivot) {
        for (int c = start[pivot]; c < cliquesEnd; c++) {
            int v = cliques[c];
            int negatedWeight = weight[v];
            for (int p = start[v], end = p + elementCount[v]; p < end; p++) {
                int element = lists[p];
                outside[element] = (mark[element] == pivot ? outside[element] : degree[element]) + negatedWeight;
                mark[element] = pivot;
            }
        }
    }

    private void updateVariables(int pivot) {
        for (int c = start[pivot]; c < cliquesEnd; c++) {
            int v = cliques[c];
            int beyondClique = prune(v, pivot);
            if (beyondClique == 0 && v < interior) {
                emit(v); // Mass elimination: v has no neighbour outside L(p), so it makes no fill.
            } else {
                degree[v] = Math.min(degree[v], beyondClique);
            }
        }
    }

    /** Replaces all that L(p) covers in v's list by p, and bounds the weight of v's neighbours outside L(p). */
    private int prune(int v, int pivot) {
        int first = start[v];
        int variablesStart = first + elementCount[v];
        int end = first + length[v];
        int kept = first;
        long beyondClique = 0;
        int hash = 0;
        for (int p = first; p < variablesStart; p++) {
            int element = lists[p];
            if (outside[element] > 0) {
                beyondClique += outside[element];
                hash += element;
                lists[kept++] = element;
            } else {
                length[element] = 0; // Aggressive absorption: L(e) ⊆ L(p).
            }
        }
        int elementsEnd = kept;
        for (int p = variablesStart; p < end; p++) {
            int u = lists[p];
            if (weight[u] > 0) {
                beyondClique += weight[u];
                hash += u;
                lists[kept++] = u;
            }
        }
        // There is room for p, since v has lost either p as a variable or an element that p absorbed.
        lists[kept] = lists[elementsEnd];
        lists[elementsEnd] = lists[first];
        lists[first] = pivot;
        elementCount[v] = elementsEnd - first + 1;
        length[v] = kept - first + 1;
        outside[v] = hash;
        return (int) Math.min(beyondClique, remainingWeight);
    }

    /** Merges the variables of L(p) whose lists have become equal into supervariables. */
    private void mergeTwins(int pivot) {
        int first = start[pivot];
        int mask = 2 * Integer.highestOneBit(length[pivot] | 1) - 1;
        firstOfHash = WorkArrays.atLeast(firstOfHash, mask + 1);
        nextOfHash = WorkArrays.atLeast(nextOfHash, length[pivot]);
        Arrays.fill(firstOfHash, 0, mask + 1, NONE);
        for (int k = length[pivot] - 1; k >= 0; k--) {
            int v = cliques[first + k];
            if (weight[v] == 0) {
                continue;
            }
            int bucket = Hashing.mix(outside[v]) & mask;
            int other = firstOfHash[bucket];
            while (other != NONE && !areTwins(cliques[first + other], v)) {
                other = nextOfHash[other];
            }
            if (other == NONE) {
                nextOfHash[k] = firstOfHash[bucket];
                firstOfHash[bucket] = k;
            } else {
                merge(cliques[first + other], v);
            }
        }
    }

    private boolean areTwins(int v, int u) {
        if (outside[v] != outside[u] || length[v] != length[u] || (v < interior) != (u < interior)) {
            return false;
        }
        int stamp = --comparisonStamp;
        for (int p = start[v], end = p + length[v]; p < end; p++) {
            mark[lists[p]] = stamp;
        }
        for (int p = start[u], end = p + length[u]; p < end; p++) {
            if (mark[lists[p]] != stamp) {
                return false;
            }
        }
        return true;
    }

    private void merge(int survivor, int twin) {
        weight[survivor] += weight[twin];
        weight[twin] = 0;
        int follower = nextTwin[survivor];
        nextTwin[survivor] = nextTwin[twin];
        nextTwin[twin] = follower;
    }

    /** Drops the variables that are gone from L(p), and returns the others to the queue. */
    private void requeue(int pivot) {
        int end = start[pivot];
        int cliqueWeight = 0;
        for (int c = start[pivot]; c < cliquesEnd; c++) {
            int v = cliques[c];
            if (weight[v] != 0) {
                weight[v] = -weight[v];
                cliqueWeight += weight[v];
                cliques[end++] = v;
            }
        }
        cliquesEnd = end;
        length[pivot] = end - start[pivot];
        degree[pivot] = cliqueWeight;
        for (int c = start[pivot]; c < end; c++) {
            int v = cliques[c];
            if (v < interior) {
                degree[v] = Math.min(degree[v], remainingWeight - cliqueWeight) + cliqueWeight - weight[v];
                queue.add(v, degree[v]);
            }
        }
    }
}
