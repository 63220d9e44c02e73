package dev.arak.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class SchedulerTest {
    private static final Machine.Bus BUS = new Machine.Bus(0.5, 10);

    private static TaskGraph random(int tasks, int nodes, Random random) {
        TaskGraph.Builder builder = new TaskGraph.Builder();
        for (int task = 0; task < tasks; task++) {
            builder.add(random.nextInt(5), random.nextBoolean() ? random.nextDouble(4) : Double.POSITIVE_INFINITY);
            builder.writes(builder.data(random.nextInt(10), random.nextInt(nodes)));
            for (int edge = 0; task > 0 && edge < random.nextInt(4); edge++) {
                int earlier = random.nextInt(task);
                builder.after(earlier);
                builder.reads(earlier);
            }
        }
        return builder.build();
    }

    private static void assertValid(TaskGraph graph, Machine machine, Schedule schedule) {
        for (int task = 0; task < graph.size(); task++) {
            assertThat(graph.seconds(task, machine.kind(schedule.worker(task)))).isFinite();
            for (int edge = graph.predecessors.start(task); edge < graph.predecessors.start(task + 1); edge++) {
                assertThat(schedule.start(task)).isGreaterThanOrEqualTo(schedule.end(graph.predecessors.item(edge)));
            }
            for (int other = 0; other < task; other++) {
                boolean overlap =
                        schedule.start(task) < schedule.end(other) && schedule.start(other) < schedule.end(task);
                assertThat(overlap && schedule.worker(task) == schedule.worker(other))
                        .isFalse();
            }
        }
    }

    @Property(tries = 200, seed = "1")
    void everyPolicyKeepsTheRulesInSimulationAndInEarnest(
            @ForAll Policy policy,
            @ForAll @IntRange(max = 60) int tasks,
            @ForAll @IntRange(min = 1, max = 4) int cores,
            @ForAll @IntRange(max = 2) int devices,
            @ForAll @Size(max = 2) List<@IntRange(max = 2) Integer> remoteCores,
            @ForAll long seed) {
        Machine machine = new Machine(cores, Collections.nCopies(devices, Machine.Node.device(BUS)));
        for (int count : remoteCores) {
            machine = machine.with(count == 0 ? Machine.Node.link(BUS) : Machine.Node.remote(count, BUS));
        }
        TaskGraph graph = random(tasks, machine.nodes().size(), new Random(seed));
        Schedule simulated = Schedule.simulate(graph.perturbed(0.5, seed), graph, machine, policy);
        assertValid(graph, machine, simulated);
        assertThat(simulated.makespan()).isGreaterThanOrEqualTo(graph.lowerBound(machine) - 1e-9);

        AtomicIntegerArray runs = new AtomicIntegerArray(tasks);
        // A runner that has run before keeps the same promises.
        Runner runner = new Runner(graph, machine, policy, null, (task, worker) -> runs.incrementAndGet(task));
        for (int round = 0; round < 2; round++) {
            runner.run();
            IntStream.range(0, graph.size()).forEach(runs::decrementAndGet);
        }
        Schedule real = runner.run();
        assertValid(graph, machine, real);
        assertThat(IntStream.range(0, tasks).map(runs::get)).allMatch(count -> count == 1);
        if (policy == Policy.STATIC) {
            Schedule planned = Schedule.simulate(graph, machine, Policy.EARLIEST_FINISH);
            assertThat(IntStream.range(0, tasks)).allMatch(task -> real.worker(task) == planned.worker(task));
        }
    }

    @Test
    void theLongestPathGoesFirst() {
        TaskGraph.Builder builder = new TaskGraph.Builder();
        builder.add(2);
        int head = builder.add(1);
        builder.add(2);
        builder.add(4);
        builder.after(head);
        TaskGraph graph = builder.build();
        assertThat(Schedule.simulate(graph, Machine.of(2), Policy.EARLIEST_FINISH)
                        .makespan())
                .isEqualTo(5);
        assertThat(Schedule.simulate(graph, Machine.of(2), Policy.WORK_STEALING).makespan())
                .isGreaterThan(5);
    }

    /** The second task is worth a device only if its input is there already. */
    private static Schedule chain(double firstOnDevice) {
        TaskGraph.Builder builder = new TaskGraph.Builder();
        int input = builder.data(100);
        builder.add(50, firstOnDevice);
        builder.writes(input);
        builder.add(5, 1);
        builder.after(0);
        builder.reads(input);
        return Schedule.simulate(
                builder.build(), new Machine(1, List.of(Machine.Node.device(BUS))), Policy.EARLIEST_FINISH);
    }

    @Test
    void transfersCountOnlyForWhatIsNotThere() {
        assertThat(chain(1).worker(1)).isEqualTo(1);
        assertThat(chain(1).makespan()).isCloseTo(1 + 10.5 + 1, within(1e-12));
        assertThat(chain(Double.POSITIVE_INFINITY).worker(1)).isZero();
    }

    @Test
    void theLowerBoundSharesWorkBySpeedUp() {
        TaskGraph.Builder builder = new TaskGraph.Builder();
        IntStream.range(0, 100).forEach(task -> builder.add(1, 0.25));
        assertThat(builder.build().lowerBound(new Machine(1, List.of(Machine.Node.device(BUS)))))
                .isCloseTo(20, within(1e-9));
    }

    @Test
    @Timeout(30)
    void tasksRunAtTheSameTime() {
        TaskGraph.Builder builder = new TaskGraph.Builder();
        IntStream.range(0, 3).forEach(builder::add);
        Phaser allThree = new Phaser(3);
        Runner.onCores(builder.build(), 3, null, (task, worker) -> allThree.arriveAndAwaitAdvance())
                .run();
        assertThat(allThree.getPhase()).isEqualTo(1);
    }
}
