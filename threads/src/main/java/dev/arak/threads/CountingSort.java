package dev.arak.threads;

/** A stable counting sort of the items of some lists. Each thread takes a range of the lists, and has counters of its own. */
public final class CountingSort {

    /** Goes through a range of the lists in order, and does {@code cursors[key]++} for each item. */
    public interface Pass {
        void run(int fromList, int toList, int[] cursors);
    }

    private final Workers workers;
    private final int[] lists;
    private final int[][] cursors;
    private final int[] starts;

    /**
     * Counts the items of each key. The counters take no more room than the items.
     *
     * @param lists where each list starts, and last where they all end
     * @throws IllegalArgumentException if the items are more than an array holds
     */
    public CountingSort(Workers workers, int[] lists, int keys, Pass count) {
        this.workers = workers;
        this.lists = lists;
        int items = lists[lists.length - 1];
        cursors = new int[Math.max(1, Math.min(workers.parts(items), items / Math.max(1, keys)))][];
        starts = new int[keys + 1];
        run(count);
        long steps = (long) keys * cursors.length;
        workers.each(steps, keys, this::sumCounts);
        for (int key = 0; key < keys; key++) {
            if ((starts[key + 1] += starts[key]) < 0) {
                throw new IllegalArgumentException("the pattern has more entries than an array holds");
            }
        }
        workers.each(steps, keys, this::setCursors);
    }

    private void sumCounts(int from, int to) {
        for (int[] counts : cursors) {
            for (int key = from; key < to; key++) {
                starts[key + 1] += counts[key];
            }
        }
    }

    private void setCursors(int from, int to) {
        for (int part = cursors.length - 1; part >= 0; part--) {
            int[] own = cursors[part];
            boolean last = part + 1 == cursors.length;
            int[] ends = last ? starts : cursors[part + 1];
            for (int key = from, shift = last ? 1 : 0; key < to; key++) {
                own[key] = ends[key + shift] - own[key];
            }
        }
    }

    /** Where the items of each key will start, and last where they all end. */
    public int[] starts() {
        return starts;
    }

    /** After the count, a pass finds each item's place in the cursor of its key. */
    public void run(Pass pass) {
        int parts = cursors.length;
        workers.loop(parts, part -> {
                    if (cursors[part] == null) {
                        cursors[part] = new int[starts.length - 1];
                    }
                    pass.run(
                            Workers.firstList(lists, part, parts),
                            Workers.firstList(lists, part + 1, parts),
                            cursors[part]);
                })
                .run();
    }
}
