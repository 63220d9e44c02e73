package dev.arak.cli;

import static dev.arak.cli.Run.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class HelpTest {
    private static final Pattern EXAMPLE = Pattern.compile("arak ([^|>)\\r\\n]+)");

    static Set<String> commands() {
        return Main.commandLine().getSubcommands().keySet();
    }

    @ParameterizedTest
    @MethodSource("commands")
    void everyCommandHasExamplesThatParse(String command) {
        String help = run(command, "--help").out();
        assertThat(help).contains("-h, --help");
        List<String> examples = EXAMPLE.matcher(help.substring(help.indexOf("Examples:")))
                .results()
                .map(example -> example.group(1).strip())
                .toList();
        assertThat(examples).anyMatch(example -> example.startsWith(command));
        examples.forEach(example ->
                Main.commandLine().setCaseInsensitiveEnumValuesAllowed(true).parseArgs(example.split(" ", -1)));
    }

    @Test
    void completionSpellsValuesAsTheHelpDoes() {
        assertThat(run("completion").out())
                .contains("_picocli_arak_schur", "--write-permutation", "work-stealing", "lap3d")
                .doesNotContain("WORK_STEALING");
    }
}
