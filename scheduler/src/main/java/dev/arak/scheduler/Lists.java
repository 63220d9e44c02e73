package dev.arak.scheduler;

/** A list of numbers for each task, end to end in one array. */
final class Lists {
    private final int[] starts;
    private final int[] items;

    private Lists(int[] starts, int[] items) {
        this.starts = starts;
        this.items = items;
    }

    /** A task's items lie from here to before the next task's start. */
    int start(int task) {
        return starts[task];
    }

    int item(int index) {
        return items[index];
    }

    /** For lists of tasks: the tasks in whose lists each task is. */
    Lists inverse() {
        int tasks = starts.length - 1;
        int[] ends = new int[tasks + 1];
        for (int item : items) {
            ends[item]++;
        }
        for (int task = 0; task < tasks; task++) {
            ends[task + 1] += ends[task];
        }
        int[] owners = new int[items.length];
        for (int task = tasks - 1; task >= 0; task--) {
            for (int index = starts[task]; index < starts[task + 1]; index++) {
                owners[--ends[items[index]]] = task;
            }
        }
        return new Lists(ends, owners);
    }

    static final class Builder {
        private final IntList starts = new IntList();
        private final IntList items = new IntList();

        void open() {
            starts.add(items.size());
        }

        /** Adds to the latest list, unless that ends in the same item. */
        void add(int item) {
            if (items.size() == starts.get(starts.size() - 1) || items.get(items.size() - 1) != item) {
                items.add(item);
            }
        }

        Lists build() {
            open();
            return new Lists(starts.toArray(), items.toArray());
        }
    }
}
