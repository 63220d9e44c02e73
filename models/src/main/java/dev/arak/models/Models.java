package dev.arak.models;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
     * names, else the embedded default. An empty choice or variable counts as unset.
     *
     * <p>A CPU model takes the families that it omits from the default, with a warning. A GPU model leaves them
     * {@linkplain PolynomialModel#covers uncovered}.
     *
     * @param warnings receives a sentence for each line that is skipped and each family that is filled in
     * @throws IOException if the file cannot be read or holds no model; the message is fit for users
     */
    public static PolynomialModel load(
            Device device,
            @Nullable String fileOrEmbeddedName,
            Map<String, String> environment,
            Consumer<String> warnings)
            throws IOException {
        if (fileOrEmbeddedName != null && !fileOrEmbeddedName.isEmpty()) {
            return loadChoice(device, fileOrEmbeddedName, "", warnings);
        }
        String named = environment.getOrDefault(device.variable(), "");
        if (!named.isEmpty()) {
            return loadChoice(device, named, " (from " + device.variable() + ")", warnings);
        }
        return loadChoice(device, device.defaultModel(), " (the default)", warnings);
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
                        + device.defaultModel() + " are used");
                table = table.orElse(embedded(device.defaultModel()).table());
            }
        }
        return new PolynomialModel(file.name(), source, table);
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
