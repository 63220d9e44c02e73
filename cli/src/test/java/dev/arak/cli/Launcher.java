package dev.arak.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** The launchers of the two families of MPI, by their names in Debian. */
enum Launcher {
    OPEN_MPI("libmpi.so.40", "mpirun.openmpi --allow-run-as-root --oversubscribe"),
    MPICH("libmpich.so.12", "mpirun.mpich");

    final String library;
    private final String command;

    Launcher(String library, String command) {
        this.library = library;
        this.command = command;
    }

    /** Each rank's standard output ends with a line such as {@code exit 3}. */
    Run reportingExits(int ranks, Map<String, String> environment, Object... javaArguments)
            throws IOException, InterruptedException {
        return wrapped(ranks, List.of("sh", "-c", "\"$@\"; echo exit $?", "-"), environment, javaArguments);
    }

    Run run(int ranks, Object... javaArguments) throws IOException, InterruptedException {
        return wrapped(ranks, List.of(), Map.of(), javaArguments);
    }

    Run wrapped(int ranks, List<String> wrapper, Map<String, String> environment, Object... javaArguments)
            throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(List.of(command.split(" ")));
        requireInstalled(words.get(0));
        words.addAll(List.of("-n", Integer.toString(ranks)));
        words.addAll(wrapper);
        words.addAll(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path")));
        Stream.of(javaArguments).map(String::valueOf).forEach(words::add);
        Path out = Files.createTempFile("arak", ".out");
        Path err = Files.createTempFile("arak", ".err");
        ProcessBuilder builder =
                new ProcessBuilder(words).redirectOutput(out.toFile()).redirectError(err.toFile());
        builder.environment().putAll(environment);
        Process job = builder.start();
        try {
            assertThat(job.waitFor(2, TimeUnit.MINUTES)).as("the job ends").isTrue();
            return new Run(job.exitValue(), Files.readString(out), Files.readString(err));
        } finally {
            job.descendants().forEach(ProcessHandle::destroyForcibly);
            job.destroyForcibly();
            Files.delete(out);
            Files.delete(err);
        }
    }

    private static void requireInstalled(String program) {
        if (Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .noneMatch(folder -> Files.isExecutable(Path.of(folder, program)))) {
            assertThat(Boolean.getBoolean("arak.mpi.required"))
                    .as("%s is required, and is not installed", program)
                    .isFalse();
            System.err.println("A test on MPI is skipped, since " + program + " is not installed");
            Assumptions.abort(program + " is not installed");
        }
    }
}
