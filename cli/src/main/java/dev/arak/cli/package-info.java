/** The {@code arak} command and its subcommands, in one process or under a launcher of MPI. */
package dev.arak.cli;
