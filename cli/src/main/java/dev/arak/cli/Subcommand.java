package dev.arak.cli;

import dev.arak.cli.output.Report;
import dev.arak.cli.output.Streams;
import java.io.IOException;

/** A command whose options have been parsed. What it reports before it fails is still shown. */
interface Subcommand {
    void run(Streams streams, Report report) throws IOException;
}
