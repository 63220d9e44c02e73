package dev.arak.cli;

import java.io.IOException;

/** A command whose options have been parsed. What it reports before it fails is still shown. */
interface Subcommand {
    void run(Streams streams, Report report) throws IOException;
}
