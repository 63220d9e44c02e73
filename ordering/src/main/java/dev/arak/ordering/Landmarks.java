package dev.arak.ordering;

/**
 * The distances of all vertices from a few outlying ones, which serve as coordinates. An edge changes a distance by at
 * most 1, so each level set of a distance separates the graph, and any subgraph too.
 */
final class Landmarks {
    static final int COUNT = 8;
    /** Greater distances are stored as this one, which keeps the property above. */
    static final int FARTHEST = Character.MAX_VALUE;

    private final char[][] distances = new char[COUNT][];

    Landmarks(WeightedGraph graph, Cancellation cancellation) {
        int size = graph.size;
        for (int k = 0; k < COUNT; k++) {
            distances[k] = new char[size];
        }
        Search search = new Search(graph, cancellation);
        for (int v = 0; v < size; v++) {
            if (search.visit[v] == 0) {
                survey(search, v);
            }
        }
    }

    char[] distances(int landmark) {
        return distances[landmark];
    }

    /** Places the landmarks of one component, each as far as can be from the earlier ones. */
    private void survey(Search search, int origin) {
        search.run(origin, distances[0]);
        int landmark = search.queue[search.reached - 1];
        for (int k = 0; k < COUNT; k++) {
            search.run(landmark, distances[k]);
            landmark = remotest(search, k + 1);
        }
    }

    /** The vertex farthest from its nearest landmark. Ties go to the least degree, which favours corners. */
    private int remotest(Search search, int placed) {
        int best = search.queue[0];
        int bestDistance = 0;
        for (int k = 0; k < search.reached; k++) {
            int v = search.queue[k];
            int nearest = FARTHEST;
            for (int landmark = 0; landmark < placed && nearest >= bestDistance; landmark++) {
                nearest = Math.min(nearest, distances[landmark][v]);
            }
            if (nearest > bestDistance
                    || (nearest == bestDistance && search.graph.degree(v) < search.graph.degree(best))) {
                best = v;
                bestDistance = nearest;
            }
        }
        return best;
    }

    /** Breadth-first search, at most 127 times in each component. */
    private static final class Search {
        final WeightedGraph graph;
        final Cancellation cancellation;
        final int[] queue;
        /** How many searches have reached each vertex. */
        final byte[] visit;

        int reached;

        Search(WeightedGraph graph, Cancellation cancellation) {
            this.graph = graph;
            this.cancellation = cancellation;
            this.queue = new int[graph.size];
            this.visit = new byte[graph.size];
        }

        void run(int origin, char[] distance) {
            byte stamp = ++visit[origin];
            distance[origin] = 0;
            queue[0] = origin;
            reached = 1;
            for (int k = 0; k < reached; k++) {
                cancellation.checkAt(k);
                expand(queue[k], stamp, distance);
            }
        }

        private void expand(int v, byte stamp, char[] distance) {
            char beyond = (char) Math.min(distance[v] + 1, FARTHEST);
            for (int p = graph.starts[v], end = graph.starts[v + 1]; p < end; p++) {
                int u = graph.neighbours[p];
                if (visit[u] != stamp) {
                    visit[u] = stamp;
                    distance[u] = beyond;
                    queue[reached++] = u;
                }
            }
        }
    }
}
