package dev.arak.solver.machine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PaceTest {
    @TempDir
    Path cache;

    @Test
    void theNearestClassOfTheSameEngineServes() {
        Pace pace = new Pace();
        pace.set(Pace.entry(false, 4), 2);
        pace.set(Pace.entry(false, 4000), 3);
        pace.set(Pace.entry(false, 4000), Double.NaN);
        pace.set(Pace.entry(false, 4000), 100);
        assertThat(pace.ratio(Pace.entry(false, 20))).hasValue(2);
        assertThat(pace.ratio(Pace.entry(false, 1e9))).hasValue(3);
        assertThat(pace.ratio(Pace.entry(true, 4))).isEmpty();
    }

    @Test
    void theFirstFormatOpensForItsOwnModelAlone() throws IOException {
        String text = Files.readString(Path.of("src/test/resources/released/pace-1.txt"));
        assertThat(Pace.parse(text, "embedded").ratio(Pace.entry(false, 100))).hasValue(0.4375);
        assertThat(Pace.parse(text, "embedded").ratio(Pace.entry(true, 5))).hasValue(1.5);
        assertThat(Pace.parse(text, "12ab").ratio(Pace.entry(true, 5))).isEmpty();
        assertThatIOException().isThrownBy(() -> Pace.parse(text + "panels 1 2\n", "embedded"));
    }

    @Test
    void onlyNewsIsWrittenAndAnotherProcessFindsIt(@TempDir Path elsewhere) throws IOException {
        ModelStore store = ModelStore.ofCpu(cache.resolve("arak"));
        store.savePace(store.pace());
        assertThat(cache).isEmptyDirectory();

        store.pace().set(Pace.entry(true, 3), 1.75);
        store.savePace(store.pace());
        try (Stream<Path> files = Files.list(cache.resolve("arak"))) {
            Path file = files.findFirst().orElseThrow();
            Files.copy(file, elsewhere.resolve(file.getFileName()));
        }
        assertThat(ModelStore.ofCpu(elsewhere).pace().ratio(Pace.entry(true, 3)))
                .hasValue(1.75);
    }

    @Test
    void theMachinesCoresAreCountedFromTheSystemsList() {
        assertThat(ThisCpu.count("0-3,8,10-11\n")).isEqualTo(7);
        assertThat(ThisCpu.cores()).isGreaterThanOrEqualTo(Runtime.getRuntime().availableProcessors());
    }
}
