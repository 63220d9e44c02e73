package dev.arak.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.arak.models.Device;
import dev.arak.scheduler.Machine.Bus;
import dev.arak.scheduler.Machine.Node;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** All times are exact in binary. */
class MemoryNodesTest {
    private static final Bus FAST = new Bus(0.25, 16);
    private static final Bus SLOW = new Bus(1, 4);

    private final TaskGraph.Builder builder = new TaskGraph.Builder();

    private Schedule simulate(Machine machine) {
        return Schedule.simulate(builder.build(), machine, Policy.EARLIEST_FINISH);
    }

    @Test
    void workersAreNumberedNodeByNode() {
        Machine machine =
                Machine.of(2).with(Node.link(SLOW)).with(Node.remote(3, SLOW)).with(Node.device(FAST));
        assertThat(IntStream.range(0, machine.workers()).map(machine::nodeOf)).containsExactly(0, 0, 1, 2, 2, 2, 3);
        assertThat(IntStream.range(0, 4).map(machine::firstWorker)).containsExactly(0, 2, 3, 6);
        assertThat(List.of(machine.kind(5), machine.kind(6))).containsExactly(Device.CPU, Device.GPU);
        assertThat(machine.cores()).isEqualTo(2);
        assertThat(machine.devices()).containsExactly(Node.device(FAST));
    }

    @Test
    void nodesWithCoresTalkDirectlyAndAllOthersThroughTheHost() {
        Machine machine = new Machine(1, List.of(Node.device(FAST)))
                .with(Node.link(SLOW))
                .with(Node.remote(1, FAST))
                .with(Node.remote(1, SLOW));
        assertThat(IntStream.range(0, 5).mapToDouble(node -> machine.transferSeconds(3, node, 16)))
                .containsExactly(1.25, 1.25 + 1.25, 1.25 + 5, 0.0, 5.0);
    }

    @Test
    void aTaskFetchesOnceFromEachHomeAndKeepsTheCopies() {
        int[] inputs = {builder.data(8, 1), builder.data(4, 1), builder.data(16, 2), builder.data(1000)};
        for (int task = 0; task < 2; task++) {
            builder.add(2);
            IntStream.of(inputs).forEach(builder::reads);
        }
        Schedule schedule = simulate(Machine.of(1).with(Node.link(SLOW)).with(Node.link(FAST)));
        assertThat(schedule.end(0)).isEqualTo(2 + (1 + 3) + 1.25);
        assertThat(schedule.end(1) - schedule.start(1)).isEqualTo(2);
    }

    @Test
    void aResultGoesHomeAndStaysWhereItWasMade() {
        int result = builder.data(16, 2);
        builder.add(100, 1);
        builder.writes(result);
        builder.add(100, 1);
        builder.after(0);
        builder.reads(result);
        builder.add(1);
        builder.after(1);
        builder.reads(result);
        Machine machine = new Machine(1, List.of(Node.device(FAST))).with(Node.link(SLOW));
        TaskGraph graph = builder.build();
        Schedule schedule = Schedule.simulate(graph, machine, Policy.EARLIEST_FINISH);
        assertThat(IntStream.range(0, 3).map(schedule::worker)).containsExactly(1, 1, 0);
        assertThat(IntStream.range(0, 3).mapToDouble(schedule::end)).containsExactly(1 + 1.25 + 5, 8.25, 8.25 + 5 + 1);
        assertThat(graph.downloadSeconds(0, machine, 0)).isEqualTo(5);
    }

    @Test
    void aTaskGoesToTheHomeOfItsData() {
        for (int home : new int[] {2, 0, 1}) {
            builder.add(1);
            builder.reads(builder.data(64, home));
        }
        Schedule schedule = simulate(Machine.of(1).with(Node.remote(1, FAST)).with(Node.remote(1, FAST)));
        assertThat(IntStream.range(0, 3).map(schedule::worker)).containsExactly(2, 0, 1);
        assertThat(schedule.makespan()).isEqualTo(1);
    }

    @Test
    void theCoresOfARemoteMachineShareItsCopies() {
        int input = builder.data(16);
        for (int task = 0; task < 3; task++) {
            builder.add(8);
            builder.reads(input);
        }
        Schedule schedule = simulate(Machine.of(1).with(Node.remote(2, FAST)));
        assertThat(IntStream.range(0, 3).map(schedule::worker)).containsExactly(0, 1, 2);
        assertThat(IntStream.range(0, 3).mapToDouble(schedule::end)).containsExactly(8.0, 9.25, 8.0);
    }

    @ParameterizedTest
    @EnumSource
    void everyPolicyAndTheLowerBoundCountRemoteCores(Policy policy) {
        IntStream.range(0, 8).forEach(task -> builder.add(1));
        TaskGraph graph = builder.build();
        Machine machine = Machine.of(1).with(Node.link(SLOW)).with(Node.remote(3, FAST));
        assertThat(graph.lowerBound(machine)).isEqualTo(2);
        assertThat(Schedule.simulate(graph, machine, policy).makespan()).isEqualTo(2);
    }

    @ParameterizedTest
    @EnumSource
    void aDiskTakesItsOwnTasksAndNoOthers(Policy policy) {
        builder.add(1);
        builder.add(1);
        builder.add(2);
        builder.bind(1);
        Schedule schedule = Schedule.simulate(builder.build(), Machine.of(1).with(Node.link(SLOW)), policy);
        assertThat(IntStream.range(0, 3).map(schedule::worker)).containsExactly(0, 0, 1);
        assertThat(schedule.makespan()).isEqualTo(2);
    }

    @Test
    void offloadingSparesAllCoresOnlyWhereThereIsADevice() {
        builder.add(1, 50);
        TaskGraph graph = builder.build();
        Machine cluster = Machine.of(1).with(Node.remote(1, FAST));
        assertThat(Schedule.simulate(graph, cluster, Policy.OFFLOAD_ALL).makespan())
                .isEqualTo(1);
        assertThat(Schedule.simulate(graph, cluster.with(Node.device(FAST)), Policy.OFFLOAD_ALL)
                        .worker(0))
                .isEqualTo(2);
    }

    @Test
    void whatIsNoMachineOrNoHomeIsRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> new Machine(List.of(Node.link(SLOW))));
        assertThatIllegalArgumentException().isThrownBy(() -> Node.remote(-1, SLOW));
        assertThatIllegalArgumentException().isThrownBy(() -> builder.data(1, -1));
        builder.data(1, 1);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> simulate(Machine.of(1)))
                .withMessageContaining("node 1");
    }

    private static double onDevice(TaskGraph.Builder graph, double capacity, double slowness) {
        Node device = new Node(Device.GPU, 1, new Machine.Bus(0, 1), capacity, slowness);
        return Schedule.simulate(graph.build(), new Machine(1, List.of(device)), Policy.OFFLOAD_ALL)
                .makespan();
    }

    @ParameterizedTest
    @CsvSource({"20, 1, 23", "19, 1, 33", "20, 2, 26"})
    void aDeviceFetchesAgainWhatItHadToEvictAndWorksAtItsOwnPace(double capacity, double slowness, double seconds) {
        TaskGraph.Builder graph = new TaskGraph.Builder();
        int[] pieces = {graph.data(10), graph.data(10)};
        for (int task = 0; task < 3; task++) {
            graph.add(1, 1);
            graph.reads(pieces[task % 2]);
            if (task > 0) {
                graph.after(task - 1);
            }
        }
        assertThat(onDevice(graph, capacity, slowness)).isEqualTo(seconds);
    }

    @ParameterizedTest
    @CsvSource({"100, 110", "5, 20"})
    void aDeviceSendsResultsWhileItWorks(double work, double seconds) {
        TaskGraph.Builder graph = new TaskGraph.Builder();
        graph.add(1, work);
        graph.writes(graph.data(10));
        graph.writes(graph.data(10));
        assertThat(onDevice(graph, 100, 1)).isEqualTo(seconds);
    }
}
