package dev.arak.cli.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class TimeLeftBarTest {
    @Test
    void theTimeLeftStartsFromTheModelsAndFollowsThePace() {
        assertThat(TimeLeftBar.secondsLeft(100, 0, 0)).isEqualTo(100);
        assertThat(TimeLeftBar.secondsLeft(100, 0.5, 50)).isEqualTo(50);
        assertThat(TimeLeftBar.secondsLeft(100, 0.8, 160)).isCloseTo(40, within(2.0));
    }
}
