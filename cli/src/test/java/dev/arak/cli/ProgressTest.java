package dev.arak.cli;

import static dev.arak.cli.Run.onTerminal;
import static dev.arak.cli.Run.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProgressTest {
    @Tag("slow")
    @Test
    void onlyALongFactorizationOnATerminalHasABar(@TempDir Path folder) {
        Path a = folder.resolve("a.mtx");
        run("generate", "lap3d", 24, "-o", a);
        Object[] slow = {"solve", a, "--ordering=natural", "--cpu-model=pastix-opteron", "--device=cpu", "-t1"};
        Run watched = onTerminal(slow);
        assertThat(watched.err()).contains("factorizing", "%").endsWith("\r");
        assertThat(watched.out()).contains("backward error").doesNotContain("factorizing");
        assertThat(run(slow).err()).isEmpty();
        assertThat(onTerminal("solve", "../test-matrices/samples/lap2d-20.mtx").err())
                .isEmpty();
    }
}
