package dev.arak.mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;

class LaunchTest {
    @Test
    void theLauncherTellsWhichLibraryIsTriedFirst() {
        assertThat(new Launch(Map.of("PMI_RANK", "0")).candidates())
                .containsExactly("libmpi.so.12", "libmpich.so.12", "libmpi.so.40");
        assertThat(new Launch(Map.of("PMI_RANK", "0", "PMIX_RANK", "0")).candidates())
                .startsWith("libmpi.so.40");
        assertThat(new Launch(Map.of("PMI_RANK", "0", Launch.LIBRARY, "/opt/libmpi.so")).candidates())
                .containsExactly("/opt/libmpi.so");
    }

    @Test
    void aLibraryMustSeeTheProcessesOfTheInnermostLauncher() {
        assertThatThrownBy(() -> new Launch(Map.of("SLURM_STEP_NUM_TASKS", "4")).requireUnderstood(1, "libmpi.so.40"))
                .hasMessageContainingAll("4 processes", "libmpi.so.40");
        assertThatCode(() -> new Launch(Map.of("SLURM_STEP_NUM_TASKS", "4", "OMPI_COMM_WORLD_SIZE", "1"))
                        .requireUnderstood(1, "libmpi.so.40"))
                .doesNotThrowAnyException();
    }
}
