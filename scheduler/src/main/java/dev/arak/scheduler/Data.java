package dev.arak.scheduler;

/** The pieces of data that tasks read and make, each with its size and its home node. Immutable. */
final class Data {

    private final double[] bytes;
    private final int[] homes;
    private final Lists reads;
    private final Lists writes;

    /** No home has a higher number. */
    final int lastHome;

    Data(double[] bytes, int[] homes, Lists reads, Lists writes) {
        this.bytes = bytes;
        this.homes = homes;
        this.reads = reads;
        this.writes = writes;
        int last = Machine.HOST;
        for (int home : homes) {
            last = Math.max(last, home);
        }
        lastHome = last;
    }

    /** The time to bring a node those inputs of a task of which it has no copy. */
    double fetchSeconds(int task, Machine machine, int node, Memories.Copies copies) {
        return transferSeconds(reads, task, machine, node, copies);
    }

    /** The time to send a task's results home. */
    double storeSeconds(int task, Machine machine, int node) {
        return transferSeconds(writes, task, machine, node, Memories.Copies.NONE);
    }

    int results(int task) {
        return writes.start(task + 1) - writes.start(task);
    }

    /** Adds all that a task reads and makes to a node's copies. */
    void keep(int task, Memories.Copies copies) {
        for (Lists pieces : new Lists[] {reads, writes}) {
            for (int index = pieces.start(task); index < pieces.start(task + 1); index++) {
                copies.use(pieces.item(index), bytes[pieces.item(index)]);
            }
        }
    }

    /** One transfer for each home, one after the other. Either direction takes the same time. */
    private double transferSeconds(Lists pieces, int task, Machine machine, int node, Memories.Copies skipped) {
        double[] bytesByHome = new double[lastHome + 1];
        for (int index = pieces.start(task); index < pieces.start(task + 1); index++) {
            int piece = pieces.item(index);
            bytesByHome[homes[piece]] += skipped.has(piece) ? 0 : bytes[piece];
        }
        double seconds = 0;
        for (int home = 0; home <= lastHome; home++) {
            seconds += machine.transferSeconds(home, node, bytesByHome[home]);
        }
        return seconds;
    }
}
