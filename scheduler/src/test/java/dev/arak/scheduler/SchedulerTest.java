package dev.arak.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SchedulerTest {
    @Test
    void theLongestPathGoesFirst() {
        TaskGraph.Builder builder = new TaskGraph.Builder();
        builder.add(2);
        builder.add(2);
        int head = builder.add(1);
        builder.add(4);
        builder.after(head);
        Schedule schedule = Schedule.simulate(builder.build(), 2);
        assertThat(schedule.start(head)).isZero();
        assertThat(schedule.makespan()).isEqualTo(5);
    }
}
