package dev.arak.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arak.cli.output.Labels;
import dev.arak.cli.output.Report;
import dev.arak.cli.output.Streams;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

@Command(
        name = "completion",
        description = "Prints a script that completes commands, options and files in Bash and Zsh.",
        footer = {"  source <(arak completion)", "  arak completion > ~/.local/share/bash-completion/completions/arak"})
final class CompletionCommand implements Subcommand {
    @Override
    public void run(Streams streams, Report report) throws IOException {
        streams.willWrite(Streams.STANDARD);
        CommandLine arak = Main.commandLine();
        arak.getSubcommands().values().forEach(command -> offerLabels(command.getCommandSpec()));
        String script = AutoComplete.bash(arak.getCommandName(), arak);
        streams.write(Streams.STANDARD, out -> out.write(script.getBytes(UTF_8)));
    }

    /** Picocli would offer an enum's constants as Java spells them. */
    private static void offerLabels(CommandSpec command) {
        for (ArgSpec argument : List.copyOf(command.args())) {
            if (argument.type().getEnumConstants() instanceof Enum<?>[] constants) {
                List<String> labels = Arrays.stream(constants).map(Labels::of).toList();
                command.remove(argument);
                command.add(
                        argument instanceof OptionSpec option
                                ? option.toBuilder()
                                        .completionCandidates(labels)
                                        .build()
                                : ((PositionalParamSpec) argument)
                                        .toBuilder()
                                                .completionCandidates(labels)
                                                .build());
            }
        }
    }
}
