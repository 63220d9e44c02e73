package dev.arak.models.internal;

import dev.arak.models.Device;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds and loads the model for a device. */
public final class Models {
    /** The names of the embedded models. A file of the same name is reached as {@code ./NAME}. */
    public static final List<String> EMBEDDED = List.of("arak-cpu", "pastix-opteron", "pastix-k40");

    private static final Map<String, ModelFile> PARSED = new HashMap<>();

    private Models() {}

    /**
     * Loads the model that the caller chose, else the one that {@code PASTIX_MODELS_CPU} or {@code PASTIX_MODELS_GPU}
     * names. An empty choice or variable counts as unset.
     *
     * <p>A CPU model takes the families that it omits from the default, with a warning. A GPU model leaves them
     * {@linkplain PolynomialModel#covers uncovered}.
     *
     * @param warnings receives a sentence for each line that is skipped and each family that is filled in
     * @throws IOException if the file cannot be read or holds no model; the message is fit for users
     */
    public static Optional<PolynomialModel> named(
            Device device,
            @Nullable String fileOrEmbeddedName,
            Map<String, String> environment,
            Consumer<String> warnings)
            throws IOException {
        if (fileOrEmbeddedName != null && !fileOrEmbeddedName.isEmpty()) {
            return Optional.of(loadChoice(device, fileOrEmbeddedName, "", warnings));
        }
        String variable = "PASTIX_MODELS_" + device;
        String named = environment.getOrDefault(variable, "");
        return named.isEmpty()
                ? Optional.empty()
                : Optional.of(loadChoice(device, named, " (from " + variable + ")", warnings));
    }

    /** The embedded model that serves when no other is at hand. */
    public static PolynomialModel standard(Device device) throws IOException {
        return loadChoice(device, defaultName(device), " (the default)", warning -> {});
    }

    /** The model in a file's text, as it stands. */
    public static PolynomialModel parse(String text, String source) throws IOException {
        ModelFile file = ModelFile.read(new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)));
        return new PolynomialModel(file.name(), source, file.table(), file.notes());
    }

    private static String defaultName(Device device) {
        return device == Device.CPU ? "arak-cpu" : "pastix-k40";
    }

    private static PolynomialModel loadChoice(Device device, String choice, String reason, Consumer<String> warnings)
            throws IOException {
        boolean isEmbedded = EMBEDDED.contains(choice);
        String source = (isEmbedded ? "embedded " : "") + choice + reason;
        ModelFile file = isEmbedded ? embedded(choice) : read(choice, source);
        for (String warning : file.warnings()) {
            warnings.accept(source + ", " + warning);
        }
        CoefficientTable table = file.table();
        if (device == Device.CPU) {
            for (Family family : file.table().omittedFamilies()) {
                warnings.accept(source + " prices no kernel of the " + family + " family; those of "
                        + defaultName(device) + " are used");
                table = table.orElse(embedded(defaultName(device)).table());
            }
        }
        return new PolynomialModel(file.name(), source, table, file.notes());
    }

    private static ModelFile read(String file, String source) throws IOException {
        String refusal = "cannot read the model " + source + ": ";
        try (InputStream in = Files.newInputStream(Path.of(file))) {
            return ModelFile.read(in);
        } catch (NoSuchFileException | InvalidPathException e) {
            throw new IOException(
                    refusal + "there is no such file, and the embedded models are " + String.join(", ", EMBEDDED), e);
        } catch (AccessDeniedException e) {
            throw new IOException(refusal + "permission denied", e);
        } catch (IOException e) {
            throw new IOException(refusal + e.getMessage(), e);
        }
    }

    private static synchronized ModelFile embedded(String name) throws IOException {
        ModelFile file = PARSED.get(name);
        if (file == null) {
            try (InputStream in = Objects.requireNonNull(Models.class.getResourceAsStream(name + ".model"), name)) {
                file = ModelFile.read(in);
            }
            PARSED.put(name, file);
        }
        return file;
    }
}
