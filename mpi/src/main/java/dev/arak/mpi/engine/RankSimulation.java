package dev.arak.mpi.engine;

import dev.arak.Prediction;
import dev.arak.scheduler.IntList;
import dev.arak.scheduler.Machine;
import dev.arak.scheduler.Policy;
import dev.arak.scheduler.Schedule;
import dev.arak.scheduler.TaskGraph;
import dev.arak.solver.engine.Predictions;
import dev.arak.solver.supernodal.plan.FactorPlan;
import dev.arak.solver.supernodal.plan.Transfer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;

/**
 * Plays the plans of all ranks as one graph. Each rank is a memory node with its cores, and has a second node for its
 * link to the network, which takes in one message at a time.
 */
final class RankSimulation {
    private record Message(int sender, int receiver, long topic) {}

    private final List<FactorPlan> plans;
    private final List<IntToDoubleFunction> seconds;
    private final Machine.Bus network;
    private final TaskGraph.Builder graph = new TaskGraph.Builder();

    /** For each rank, the numbers that its tasks have got in the graph so far. */
    private final List<IntList> placed;

    /** The task after which each message is at its receiver. */
    private final Map<Message, Integer> arrivals = new HashMap<>();

    private RankSimulation(List<FactorPlan> plans, Machine.Bus network, int neighbours) {
        this.plans = plans;
        this.network = network;
        seconds = plans.stream().map(plan -> plan.secondsAmong(neighbours)).toList();
        placed = Stream.generate(IntList::new).limit(plans.size()).toList();
    }

    /** @param neighbours how many ranks share a machine */
    static Prediction play(List<FactorPlan> plans, Machine.Bus network, int neighbours, long heapBytes) {
        TaskGraph graph = new RankSimulation(plans, network, neighbours).merge();
        Machine machine = Machine.of(plans.get(0).machine().cores());
        for (FactorPlan plan : plans.subList(1, plans.size())) {
            machine = machine.with(Machine.Node.remote(plan.machine().cores(), network));
        }
        int cores = machine.workers();
        for (int link = 0; link < plans.size(); link++) {
            machine = machine.with(Machine.Node.link(network));
        }
        double work =
                plans.stream().mapToDouble(plan -> plan.graph().totalSeconds()).sum();
        return Predictions.of(
                Schedule.simulate(graph, machine, Policy.EARLIEST_FINISH).makespan(),
                work,
                graph.criticalPath(),
                Math.max(graph.criticalPath(), work / cores),
                heapBytes,
                0);
    }

    /** Takes the tasks of each rank in their order, as far as the messages that they wait for have been sent. */
    private TaskGraph merge() {
        for (boolean advanced = true; advanced; ) {
            advanced = false;
            for (int rank = 0; rank < plans.size(); rank++) {
                while (placeNext(rank)) {
                    advanced = true;
                }
            }
        }
        return graph.build();
    }

    private boolean placeNext(int rank) {
        FactorPlan plan = plans.get(rank);
        IntList numbers = placed.get(rank);
        int task = numbers.size();
        if (task == plan.steps().size()) {
            return false;
        }
        Transfer transfer = plan.steps().get(task) instanceof Transfer carried && carried.peer() >= 0 ? carried : null;
        Integer arrival = null;
        if (transfer != null && transfer.isIncoming()) {
            arrival = arrivals.remove(new Message(transfer.peer(), rank, transfer.topic()));
            if (arrival == null) {
                return false;
            }
        }
        numbers.add(graph.add(seconds.get(rank).applyAsDouble(task)));
        graph.bind(rank);
        graph.urgency(plan.graph().urgency(task));
        plan.graph().predecessors(task).map(numbers::get).forEach(graph::after);
        if (arrival != null) {
            graph.after(arrival);
        } else if (transfer != null) {
            arrivals.put(
                    new Message(rank, transfer.peer(), transfer.topic()),
                    graph.add(network.seconds(Math.max(1, transfer.bytes(plan.shape())))));
            graph.bind(plans.size() + transfer.peer());
            graph.after(numbers.get(task));
        }
        return true;
    }
}
