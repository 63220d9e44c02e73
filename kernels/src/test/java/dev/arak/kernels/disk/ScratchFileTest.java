package dev.arak.kernels.disk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ScratchFileTest {
    @TempDir
    Path folder;

    @Test
    void aReadPastTheEndIsAnError() {
        try (ScratchFile file = new ScratchFile(folder, 16, ScratchFile.Hook.NONE)) {
            int checksum = file.write(0, 8, (buffer, offset) -> buffer.putLong(0, 1));
            assertThatThrownBy(() -> file.read(0, 16, checksum, (buffer, offset) -> {}))
                    .isInstanceOf(UncheckedIOException.class)
                    .hasMessageContaining("cut short");
        }
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "the name stays until the system closes the handle")
    void aFileInUseHasNoNameThatAKilledProcessCouldLeave() {
        try (ScratchFile file = new ScratchFile(folder, 8, ScratchFile.Hook.NONE)) {
            int checksum = file.write(0, 8, (buffer, offset) -> buffer.putLong(0, 42));
            assertThat(folder).isEmptyDirectory();
            long[] found = new long[1];
            file.read(0, 8, checksum, (buffer, offset) -> found[0] = buffer.getLong(0));
            assertThat(found).containsExactly(42);
        }
    }

    @Test
    void aDiskThatIsTooSmallIsRefusedAtTheStart() {
        assertThatThrownBy(() -> new ScratchFile(folder, Long.MAX_VALUE, ScratchFile.Hook.NONE))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining("free");
        assertThat(folder).isEmptyDirectory();
    }
}
