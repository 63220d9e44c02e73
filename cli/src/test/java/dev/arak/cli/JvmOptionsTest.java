package dev.arak.cli;

import static org.assertj.core.api.Assertions.assertThat;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The JVM ignores a compiler command that matches nothing, so a renamed class would silently lose its speed. */
class JvmOptionsTest {
    private static final List<String> METHODS = Stream.of(
                    Product.CLASSES, new ClassFileImporter().importPackagesOf(JavaDoubleParser.class))
            .flatMap(JavaClasses::stream)
            .flatMap(type -> type.getMethods().stream())
            .map(method -> method.getOwner().getName() + "::" + method.getName())
            .toList();

    @Test
    void everyPatternMatchesAMethod() throws IOException {
        List<String> patterns = Files.readAllLines(Path.of("src/main/launch/jvm.options")).stream()
                .filter(line -> line.startsWith("-XX:CompileCommand=") && line.contains("::"))
                .map(line -> line.split(",", -1)[1])
                .toList();
        List<String> inJdk = jdkClasses();
        assertThat(patterns).hasSizeGreaterThan(30).allSatisfy(pattern -> {
            boolean ofJdk = pattern.matches("(java|jdk)\\..*");
            // JDK 24 dropped its copy of ASM, and the launcher serves all releases from 17 on.
            boolean dropped =
                    pattern.startsWith("jdk.internal.org.") && Runtime.version().feature() >= 24;
            assertThat(dropped || matches(pattern, ofJdk ? inJdk : METHODS))
                    .as(pattern)
                    .isTrue();
        });
    }

    @Test
    void aPatternForAMethodThatIsGoneIsNoticed() {
        assertThat(matches("*TileLoops::multiplyFourVectors", METHODS)).isTrue();
        assertThat(matches("*TileLoops::multiplyNineVectors", METHODS)).isFalse();
        assertThat(matches("dev.arak.TileLoops::*", METHODS)).isFalse();
    }

    private static boolean matches(String pattern, List<String> methods) {
        return methods.stream()
                .anyMatch(Pattern.compile(Pattern.quote(pattern).replace("*", "\\E.*\\Q"))
                        .asMatchPredicate());
    }

    /** The launcher names only whole classes of the JDK. */
    private static List<String> jdkClasses() throws IOException {
        Path base = Path.of(URI.create("jrt:/java.base"));
        try (Stream<Path> files = Files.walk(base)) {
            return files.map(file ->
                            base.relativize(file).toString().replace('/', '.').replace(".class", "::"))
                    .toList();
        }
    }
}
