package dev.arak.docs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compiles and runs each block of Java in the README and the manual, with assertions on. A block is a list of statements
 * that may use what {@link Snippet} provides and the packages in {@link #IMPORTED}, and may begin with imports of its own.
 */
class DocumentationTest {
    private static final Path ROOT = Path.of("..");
    private static final Pattern JAVA_BLOCK = Pattern.compile("(?ms)^ *```java\\R(.*?)^ *```");
    private static final Pattern IMPORT = Pattern.compile("(?m)^ *import [^;]+;");
    private static final List<String> IMPORTED = List.of(
            "dev.arak",
            "dev.arak.matrix",
            "dev.arak.models",
            "java.nio.file",
            "java.time",
            "java.util",
            "java.util.concurrent");

    @TempDir
    Path directory;

    /** The code of a block, which begins after so many lines of its page. */
    record Block(Path page, int linesBefore, String code) {
        /** Keeps each line at its number in the page, so that errors point there. */
        String source() {
            String imports = IMPORTED.stream()
                            .map(name -> "import " + name + ".*;")
                            .collect(joining())
                    + IMPORT.matcher(code).results().map(MatchResult::group).collect(joining());
            return imports + "public class Page extends " + Snippet.class.getName()
                    + " { protected void run() throws Exception {" + "\n".repeat(linesBefore)
                    + IMPORT.matcher(code).replaceAll("").replace("Path.of(", "directory.resolve(") + "}}";
        }

        @Override
        public String toString() {
            return ROOT.relativize(page) + ":" + linesBefore;
        }
    }

    static List<Block> blocks() throws IOException {
        List<Block> blocks = new ArrayList<>(blocksOf(ROOT.resolve("README.md")));
        try (Stream<Path> files = Files.list(ROOT.resolve("docs"))) {
            for (Path page : files.filter(file -> file.toString().endsWith(".md"))
                    .sorted()
                    .toList()) {
                blocks.addAll(blocksOf(page));
            }
        }
        return blocks;
    }

    private static List<Block> blocksOf(Path page) throws IOException {
        String text = Files.readString(page);
        return JAVA_BLOCK
                .matcher(text)
                .results()
                .map(match -> new Block(
                        page, (int) text.substring(0, match.start(1)).lines().count(), match.group(1)))
                .toList();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("blocks")
    void compilesAndRuns(Block block) throws Exception {
        compile(block);
        try (var loader = new URLClassLoader(new URL[] {directory.toUri().toURL()}, Snippet.class.getClassLoader())) {
            loader.setDefaultAssertionStatus(true);
            Snippet snippet = loader.loadClass("Page")
                    .asSubclass(Snippet.class)
                    .getConstructor()
                    .newInstance();
            snippet.writeFiles(directory);
            snippet.run();
        }
    }

    @Test
    void noticesABlockThatIsWrong() {
        Path page = ROOT.resolve("page.md");
        assertThatThrownBy(() -> compilesAndRuns(new Block(page, 7, "f.resolve(b);")))
                .hasMessageContaining("Page.java:8");
        assertThatThrownBy(() -> compilesAndRuns(new Block(page, 7, "assert n < 0 : \"untrue\";")))
                .hasMessage("untrue");
    }

    private void compile(Block block) throws IOException {
        Path source = Files.writeString(directory.resolve("Page.java"), block.source());
        var messages = new StringWriter();
        var out = new PrintWriter(messages, true);
        int status = ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(
                        out,
                        out,
                        "-proc:none",
                        "-encoding",
                        "UTF-8",
                        "-cp",
                        System.getProperty("java.class.path"),
                        source.toString());
        assertThat(status).as("%s does not compile:%n%s", block, messages).isZero();
    }
}
