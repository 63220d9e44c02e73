package dev.arak.solver.qr;

import dev.arak.kernels.qr.QrFront;
import dev.arak.scheduler.IntList;
import dev.arak.solver.symbolic.Permutations;

/** What each front takes if no column is dependent, found by playing the factorization on the staircases alone. */
final class FrontCosts {
    /** Against an operation in the product kernel: one there with its packing, one in a single reflection, and an entry's copies. */
    private static final double BLOCKED = 2.2;

    private static final double UNBLOCKED = 15;
    private static final double ENTRY = 160;
    private static final double FRONT = 100_000;

    /** A complex operation is four real ones, but its copies are only two. */
    private static final double COMPLEX = 3;

    /** The objects of a front, and what it holds for each row and column. */
    private static final int BYTES_PER_FRONT = 400;

    private static final int BYTES_PER_LINE = 16;

    final double[] seconds;
    final int[] heights;

    double operations;

    /** Q and R. */
    long factorBytes;

    /** The largest front, and the most that fronts leave to their parents at one time. */
    long frontBytes;

    long stackBytes;

    FrontCosts(FrontTree tree, boolean complex, double secondsPerFlop) {
        seconds = new double[tree.nodes.size()];
        heights = new int[seconds.length];
        long number = Double.BYTES * (complex ? 2L : 1L);
        int[][] left = new int[seconds.length][];
        long[] leftBytes = new long[seconds.length];
        int[] place = new int[tree.position.length];
        long stack = 0;
        for (int index = 0; index < seconds.length; index++) {
            FrontTree.Node node = tree.nodes.get(index);
            int width = node.columns().length;
            int[] stairs = new int[width];
            for (int k = 0; k < width; k++) {
                place[tree.position[node.columns()[k]]] = k;
            }
            for (int at = node.from(); at < node.to(); at++) {
                stairs[place[tree.leads[tree.rows[at]]]]++;
            }
            for (int child : node.children()) {
                for (int lead : left[child]) {
                    stairs[place[lead]]++;
                }
                left[child] = new int[0];
                stack -= leftBytes[child];
            }
            Permutations.accumulate(stairs);
            heights[index] = stairs[width - 1];
            boolean blocked = QrFront.isBlocked(heights[index], width);
            IntList leads = new IntList();
            double work = FRONT + ENTRY * width * heights[index];
            for (int column = 0, top = 0; column < width; column++) {
                int length = stairs[column] - top;
                if (length > 0) {
                    top++;
                    operations += (complex ? 16.0 : 4.0) * length * (width - column);
                    int single = Math.min(width - column, blocked ? QrFront.PANEL - column % QrFront.PANEL : width);
                    work += 4.0 * length * (UNBLOCKED * (single + 4) + BLOCKED * (width - column - single));
                    factorBytes += number * (length + (column < node.pivots() ? width - column : 0));
                    if (column >= node.pivots()) {
                        leads.add(tree.position[node.columns()[column]]);
                        leftBytes[index] += number * (width - column);
                    }
                }
            }
            left[index] = leads.toArray();
            seconds[index] = work * secondsPerFlop * (complex ? COMPLEX : 1);
            factorBytes += BYTES_PER_FRONT + (long) BYTES_PER_LINE * (width + heights[index]);
            frontBytes = Math.max(frontBytes, number * heights[index] * (width + 8L * QrFront.PANEL));
            stack += leftBytes[index];
            stackBytes = Math.max(stackBytes, stack);
        }
    }
}
