package dev.arak.cli;

import dev.arak.Options;
import dev.arak.cli.output.Report;
import dev.arak.cli.output.Streams;
import java.io.IOException;

/** A command that can run on several ranks. */
interface Spreadable {
    /** What this rank brings to the work: its threads, devices and memory. */
    Options ownOptions();

    /** On the root alone, with its own options spread over the ranks. */
    void run(Options spread, Streams streams, Report report) throws IOException;
}
