package dev.arak.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import dev.arak.cli.output.Labels;
import dev.arak.cli.output.Status;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * What the released manual shows stays: every line of a listing under {@code released/} must still be true. Today's listings go
 * to {@code target/listings}, from where a release copies the lines that its manual shows. {@link MpiTest} holds the JSON
 * keys of {@code --mpi}.
 */
class ReleasedInterfaceTest {
    private static final String SAMPLE = "../test-matrices/samples/stokes-5.mtx";

    private final Set<String> facts = new TreeSet<>();

    @TempDir
    Path folder;

    private void assertKeeps(String listing, Predicate<String> applies) throws IOException {
        Files.write(Files.createDirectories(Path.of("target/listings")).resolve(listing), facts);
        List<String> released = Files.readAllLines(Path.of("src/test/resources/released", listing));
        assertThat(released).isNotEmpty();
        assertThat(released.stream().filter(applies).filter(line -> !facts.contains(line)))
                .as("released, and now gone or changed")
                .isEmpty();
    }

    @Test
    void classesAndTheirMembers() throws IOException {
        Product.publicTypes().forEach(this::describe);
        assertKeeps("classes.txt", line -> true);
    }

    private void describe(Class<?> type) {
        facts.add(type.getName() + ": " + (type.isEnum() ? "enum" : type.isInterface() ? "interface" : "class"));
        Stream.concat(Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
                .map(Type::getTypeName)
                .filter(parent -> !parent.matches("java.lang.(Object|Record|Cloneable|Enum<.*)"))
                .forEach(parent -> facts.add(type.getName() + ": is a " + parent));
        Product.publicMembers(type)
                .map(member -> member instanceof Field field
                        ? field.toGenericString()
                        : ((Executable) member).toGenericString())
                .map(member -> member.replaceAll("(public|final|abstract|default|synchronized) ", ""))
                .forEach(member -> facts.add(type.getName() + ": " + member.replace(type.getName() + ".", "")));
        if (type.isInterface()) {
            // One more abstract method would break the applications that implement it.
            long required = Stream.of(type.getMethods())
                    .filter(method -> Modifier.isAbstract(method.getModifiers()))
                    .count();
            facts.add(type.getName() + ": " + required + " to implement");
        }
    }

    @Test
    void commandsFlagsAndExitCodes() throws IOException {
        Main.commandLine().getSubcommands().forEach((name, command) -> {
            for (ArgSpec argument : command.getCommandSpec().args()) {
                List<String> spellings = argument instanceof OptionSpec option
                        ? List.of(option.names())
                        : List.of(argument.paramLabel());
                String use = " takes " + argument.arity() + (argument.required() ? ", required" : "");
                spellings.forEach(spelling -> facts.add(name + " " + spelling + use));
                if (argument.type().getEnumConstants() instanceof Enum<?>[] values) {
                    Stream.of(values)
                            .forEach(value -> facts.add(name + " " + spellings.get(0) + " " + Labels.of(value)));
                }
            }
        });
        Stream.of(Status.values()).forEach(status -> facts.add(Labels.of(status) + " exits with " + status.exitCode));
        assertKeeps("flags.txt", line -> true);
    }

    @Test
    @Tag("slow")
    void jsonKeysAndTheirTypes() throws IOException {
        Path a = folder.resolve("a.mtx");
        Path large = folder.resolve("large.mtx");
        Path factor = folder.resolve("a.arak");
        Path out = folder.resolve("out.mtx");
        Path trace = folder.resolve("trace.json");
        Path kept = Files.writeString(folder.resolve("kept.txt"), "1 2");
        String banner = "%%MatrixMarket matrix array real general\n";
        Path singular = Files.writeString(folder.resolve("0.mtx"), banner + "1 1\n0");
        Path rounded = Files.writeString(folder.resolve("rounded.mtx"), banner + "2 2\n4\n1\n1.0000000000000002\n3");
        run("generate", "lap3d", 5, "-o", a);
        run("generate", "lap3d", 20, "-o", large);
        run("info", SAMPLE);
        run("analyze", SAMPLE, "--ranks", 2);
        run("analyze", rounded);
        run("analyze", large, "--scratch", folder, "--memory", "6M");
        for (String command : List.of("solve", "inverse", "factorize")) {
            run(command, SAMPLE, "-o", factor);
            run(command, SAMPLE, "-o", out, "--low-rank", 1e-4);
            run(command, large, "-o", out, "--scratch", folder, "--memory", "6M");
            run(command, rounded, "-o", out);
            run(command, singular, "-o", out);
        }
        run("solve", SAMPLE, "--learn", "--error-bound", "--trace", trace);
        run("solve", factor);
        run("schur", a, kept);
        run("schur", rounded, Files.writeString(folder.resolve("one.txt"), "1"));
        run("lstsq", rounded, rounded, "-o", out);
        run("nullspace", singular, "-o", out);
        run("calibrate", "--seconds", 1, "--device", "cpu", "-o", folder.resolve("cpu.model"));
        run("models");
        run("models", "--kernel", "gemmblok2d2d", "--size", "1,2,3");
        run("devices");
        describe("--trace ", JsonParser.parseString(Files.readString(trace)));
        boolean hasPocl = Boolean.getBoolean("arak.opencl.required");
        boolean hasDevice = facts.contains("devices .opencl[]: object");
        assertKeeps(
                "json.txt",
                line -> line.startsWith("devices .opencl[]")
                        ? hasPocl
                        : !(line.contains("opencl_absent") && hasDevice));
    }

    private void run(Object... arguments) {
        Object[] withJson = Arrays.copyOf(arguments, arguments.length + 1);
        withJson[arguments.length] = "--json";
        describe(arguments[0] + " ", JsonParser.parseString(Run.run(withJson).out()));
    }

    private void describe(String path, JsonElement value) {
        if (value.isJsonObject()) {
            facts.add(path + ": object");
            boolean keysAreData = path.matches(".*\\.(learned|plans|coefficients\\.\\w)");
            value.getAsJsonObject()
                    .asMap()
                    .forEach((key, inner) -> describe(path + "." + (keysAreData ? "*" : key), inner));
        } else if (value.isJsonArray()) {
            facts.add(path + ": list");
            value.getAsJsonArray().forEach(element -> describe(path + "[]", element));
        } else {
            String text = value.toString();
            facts.add(
                    path + ": " + (text.startsWith("\"") ? "text" : text.matches("true|false") ? "boolean" : "number"));
        }
    }
}
