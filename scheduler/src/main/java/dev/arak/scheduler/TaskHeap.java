package dev.arak.scheduler;

/** Ready tasks by their priority, in a binary heap with no boxed numbers. */
final class TaskHeap {
    private final TaskGraph graph;
    private final int[] tasks;
    private int size;

    TaskHeap(TaskGraph graph) {
        this.graph = graph;
        tasks = new int[graph.size()];
    }

    void add(int task) {
        int at = size++;
        for (; at > 0 && graph.goesBefore(task, tasks[(at - 1) / 2]); at = (at - 1) / 2) {
            tasks[at] = tasks[(at - 1) / 2];
        }
        tasks[at] = task;
    }

    /** Takes the first task out, or returns {@link Queues#NONE}. */
    int poll() {
        if (size == 0) {
            return Queues.NONE;
        }
        int first = tasks[0];
        int last = tasks[--size];
        int at = 0;
        for (int child = 1; child < size; child = 2 * at + 1) {
            child += child + 1 < size && graph.goesBefore(tasks[child + 1], tasks[child]) ? 1 : 0;
            if (!graph.goesBefore(tasks[child], last)) {
                break;
            }
            tasks[at] = tasks[child];
            at = child;
        }
        tasks[at] = last;
        return first;
    }
}
