/** What a command tells people and programs: reports, progress and its exit status. */
package dev.arak.cli.output;
