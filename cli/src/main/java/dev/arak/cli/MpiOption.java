package dev.arak.cli;

import picocli.CommandLine.Option;

/** The option as help and the parser know it. It takes effect before the parsing, so that only one rank reports a mistake. */
final class MpiOption {
    static final String NAME = "--mpi";

    @Option(
            names = NAME,
            description = "Under mpirun, work with the other ranks. Rank 0 alone reads, writes and reports.")
    boolean isGiven;
}
