/** The options that several subcommands share, and what they lead to. */
package dev.arak.cli.options;
