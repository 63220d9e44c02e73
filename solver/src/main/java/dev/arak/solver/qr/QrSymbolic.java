package dev.arak.solver.qr;

import dev.arak.Prediction;
import dev.arak.kernels.Form;
import dev.arak.kernels.NumberType;
import dev.arak.kernels.qr.QrFront;
import dev.arak.kernels.qr.QrWorkspace;
import dev.arak.matrix.SparseMatrix;
import dev.arak.ordering.Graph;
import dev.arak.scheduler.Machine;
import dev.arak.scheduler.Policy;
import dev.arak.scheduler.Runner;
import dev.arak.scheduler.Schedule;
import dev.arak.scheduler.TaskGraph;
import dev.arak.solver.engine.Predictions;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.machine.Lazy;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.memory.Reservation;
import dev.arak.solver.supernodal.plan.Prices;
import dev.arak.solver.symbolic.EliminationTree;
import dev.arak.solver.symbolic.Structure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The plan of a multifrontal QR for all matrices with one pattern: its fronts, and their work as priced tasks. Thread-safe. */
public final class QrSymbolic {
    /** No task is made smaller than this, nor larger than so small a part of a thread's share if it can be cut. */
    private static final double LEAST_GRAIN_SECONDS = 2e-4;

    private static final int TASKS_PER_THREAD = 16;

    private final FrontTree tree;
    private final FrontCosts costs;
    private final Settings settings;
    private final List<Consumer<Worker>> steps = new ArrayList<>();
    private final TaskGraph graph;
    private final int threads;

    /** What a task works with: the factorization under way, and its thread's scratch space. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Worker(QrFactorizer run, QrWorkspace work, int[] place) {}

    /**
     * Lays the fronts out.
     *
     * @param byRows Aᴴ
     * @param gram the graph of AᴴA, which {@code order} is good for
     */
    public QrSymbolic(SparseMatrix byRows, Graph gram, int[] order, Settings settings) {
        this.settings = settings;
        Prices prices = new Prices(settings.cpu().prior(), new NumberType(false, false), Form.POTRF);
        tree = new FrontTree(
                byRows, Structure.of(gram, new EliminationTree(gram, order), prices, Math.max(1, order.length)));
        costs = new FrontCosts(tree, byRows.isComplex(), prices.secondsPerFlop());
        double seconds = Arrays.stream(costs.seconds).sum();
        threads = seconds > 4 * LEAST_GRAIN_SECONDS ? settings.options().threads() : 1;
        graph = plan(Math.max(LEAST_GRAIN_SECONDS, seconds / (TASKS_PER_THREAD * threads)));
    }

    /** Small subtrees that lie side by side are one task, a middle front is one, and a large one has some for each panel. */
    private TaskGraph plan(double grain) {
        TaskGraph.Builder tasks = new TaskGraph.Builder();
        int count = tree.nodes.size();
        int[] lastTask = new int[count];
        for (int from = 0, to; from < count; from = to) {
            double seconds = costs.seconds[from];
            for (to = from + 1; to < count && seconds + costs.seconds[to] <= grain && isInside(to, from); to++) {
                seconds += costs.seconds[to];
            }
            int first = from;
            int end = to;
            boolean splits = threads > 1 && seconds > grain && QrFront.isBlocked(costs.heights[from], width(from));
            int task = tasks.add(splits ? 0 : seconds);
            IntStream.of(tree.nodes.get(from).children())
                    .map(child -> lastTask[child])
                    .distinct()
                    .forEach(tasks::after);
            steps.add(
                    splits
                            ? worker -> worker.run().open(first, worker.place())
                            : worker -> factorize(first, end, worker));
            Arrays.fill(lastTask, from, to, splits ? split(from, task, tasks) : task);
        }
        return tasks.build();
    }

    /** Whether a front's children all lie in the range that has begun. */
    private boolean isInside(int front, int from) {
        int[] children = tree.nodes.get(front).children();
        return children.length == 0 || children[0] >= from;
    }

    private int width(int front) {
        return tree.nodes.get(front).columns().length;
    }

    private static void factorize(int from, int to, Worker worker) {
        for (int front = from; front < to; front++) {
            worker.run().open(front, worker.place()).factor(worker.work());
            worker.run().close(front);
        }
    }

    /** Adds the tasks after the one that opens a front, and returns the last. A panel's work falls with the columns after it. */
    private int split(int front, int opening, TaskGraph.Builder tasks) {
        int panels = QrFront.panels(width(front));
        double unit = costs.seconds[front] / (panels * (panels + 1.0) / 2 + 2 * panels);
        int[] before = {opening};
        for (int next = 0; next < panels; next++) {
            int panel = next;
            int factoring = tasks.add(3 * unit);
            IntStream.of(before).forEach(tasks::after);
            steps.add(worker -> worker.run().front(front).factorPanel(panel, worker.work()));
            int parts = Math.max(1, Math.min(threads, (panels - panel) / 2));
            before = new int[parts];
            for (int k = 0; k < parts; k++) {
                int part = k;
                before[k] = tasks.add(unit * (panels - panel - 1) / parts);
                tasks.after(factoring);
                steps.add(worker -> worker.run().front(front).update(panel, part, parts, worker.work()));
            }
        }
        int closing = tasks.add(0);
        IntStream.of(before).forEach(tasks::after);
        steps.add(worker -> worker.run().close(front));
        return closing;
    }

    /** Q and R, and the fronts that are open at one time. */
    private long bytes() {
        return costs.factorBytes + Math.min(threads, 2) * costs.stackBytes + Math.min(threads, 4) * costs.frontBytes;
    }

    /** For a caller who holds so many bytes meanwhile. */
    public Prediction prediction(long besideBytes) {
        Machine machine = Machine.of(threads);
        return Predictions.of(
                Schedule.simulate(graph, machine, Policy.EARLIEST_FINISH).makespan(),
                graph.totalSeconds(),
                graph.criticalPath(),
                graph.lowerBound(machine),
                Heap.toHold(bytes() + besideBytes),
                0);
    }

    /**
     * Factorizes a matrix with the planned pattern. The bits are the same at any thread count.
     *
     * @param byRows Aᴴ
     */
    @SuppressWarnings("try") // The reservation is only held.
    public QrFactor factorize(SparseMatrix byRows, QrFront.Rule rule) {
        try (Reservation memory = new Reservation(bytes(), bytes(), settings.memoryLimit())) {
            QrFactorizer run = new QrFactorizer(tree, byRows, rule);

            List<Lazy<Worker>> workers = Stream.generate(() -> new Lazy<>(() -> new Worker(
                            run,
                            new QrWorkspace(byRows.isComplex(), settings.vectorizes(costs.operations)),
                            new int[byRows.rows()])))
                    .limit(threads)
                    .toList();
            Runner.onCores(graph, threads, settings.executor(), (task, worker) -> {
                        settings.internal().beforeTask().run();
                        steps.get(task).accept(workers.get(worker).get());
                    })
                    .run();
            return run.finish();
        }
    }
}
