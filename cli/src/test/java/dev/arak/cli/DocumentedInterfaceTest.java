package dev.arak.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arak.Options;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Every public method is in the manual or its examples, as {@code name(} or {@code .name}, or else is hidden. Three kinds
 * need no such mention: what every object or enum has, what implements an interface, and an option with its getter, whose
 * bare name is enough. Methods are known by name alone, so one mention covers all that share it.
 */
class DocumentedInterfaceTest {
    @Test
    void everyPublicMethodIsInTheManual() throws IOException {
        String manual = manual();
        assertThat(Product.publicTypes()
                        .flatMap(Product::publicMembers)
                        .flatMap(member -> member instanceof Method method ? Stream.of(method) : Stream.empty())
                        .filter(method -> !implementsAnInterface(method) && !isNamed(method, manual)))
                .as("public, and in no page: document it or hide it")
                .isEmpty();
    }

    private static boolean implementsAnInterface(Method method) {
        return Stream.of(method.getDeclaringClass().getInterfaces())
                .flatMap(parent -> Stream.of(parent.getMethods()))
                .anyMatch(declared -> declared.getName().equals(method.getName()));
    }

    private static boolean isNamed(Method method, String manual) {
        boolean isOption = method.getDeclaringClass().getNestHost() == Options.class;
        String mention = isOption ? "[.`]NAME[(`]" : "[.`]NAME\\(|\\.NAME`";
        return Pattern.compile(mention.replace("NAME", method.getName()))
                .matcher(manual)
                .find();
    }

    /** Two pages are about the inside. */
    private static String manual() throws IOException {
        var text = new StringBuilder(Files.readString(Path.of("../README.md")));
        try (Stream<Path> files = Files.walk(Path.of("../docs"))) {
            for (Path file : files.toList()) {
                if (file.toString().matches(".*\\.(md|java)")
                        && !file.endsWith("architecture.md")
                        && !file.endsWith("ordering.md")) {
                    text.append(Files.readString(file));
                }
            }
        }
        return text.toString();
    }
}
