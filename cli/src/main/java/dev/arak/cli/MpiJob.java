package dev.arak.cli;

import dev.arak.cli.output.FailureReport;
import dev.arak.cli.output.Report;
import dev.arak.cli.output.Status;
import dev.arak.cli.output.Streams;
import dev.arak.mpi.Ranks;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Optional;
import java.util.function.Function;

/** One process's part in a command under a launcher of MPI. The root alone prints, and all get its exit code. */
final class MpiJob {
    private MpiJob() {}

    /**
     * Returns the exit code.
     *
     * @param parser reads the command line, and gives nothing once it has written help to the writer
     */
    static int run(Function<PrintWriter, Optional<Spreadable>> parser, Streams streams, boolean json) {
        Report report = new Report();
        try (Ranks ranks = Ranks.open()) {
            boolean isRoot = ranks.rank() == 0;
            boolean isHelp = false;
            try {
                Optional<Spreadable> command = ranks.onEach(
                        () -> parser.apply(isRoot ? streams.text() : new PrintWriter(Writer.nullWriter())));
                isHelp = command.isEmpty();
                command.ifPresent(given -> run(given, ranks, streams, report));
            } catch (RuntimeException | OutOfMemoryError failure) {
                FailureReport.describe(failure, report);
            }
            // A launcher ends the job when the first rank fails, so none may leave before the root has spoken.
            return ranks.broadcast(isRoot && !isHelp ? report.print(streams, json) : Status.OK.exitCode);
        } catch (UncheckedIOException | IllegalStateException | OutOfMemoryError ofMpi) {
            // Each rank that meets it must speak for itself. If the wire broke in the command, the report has the
            // cause.
            if (report.status().exitCode == 0) {
                FailureReport.describe(ofMpi, report);
            }
            return report.print(streams, json);
        }
    }

    private static void run(Spreadable command, Ranks ranks, Streams streams, Report report) {
        report.put("ranks", ranks.size());
        ranks.onRoot(ranks.onEach(command::ownOptions), spread -> {
            try {
                command.run(spread, streams, report);
                return report;
            } catch (IOException failure) {
                throw new UncheckedIOException(failure.getMessage(), failure);
            }
        });
    }
}
