package dev.arak.mpi.messages;

import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a rank's work ended, as the other ranks learn it: well, or with a copy of what it threw. */
final class Completion {
    /** Exceptions, and the values that the JDK's and the solver's own have as fields. */
    private static final ObjectInputFilter EXCEPTIONS = ObjectInputFilter.allowFilter(
            type -> Throwable.class.isAssignableFrom(type)
                    || type.isArray()
                    || type.isEnum()
                    || type.getModule() == Object.class.getModule()
                    || type.getName().startsWith("dev.arak."),
            ObjectInputFilter.Status.REJECTED);

    private Completion() {}

    static void write(@Nullable Throwable failure, Encoder out) {
        out.putBoolean(failure != null);
        if (failure != null) {
            out.putArray(failure.toString().chars().toArray());
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (ObjectOutputStream objects = new ObjectOutputStream(bytes)) {
                objects.writeObject(failure);
            } catch (IOException notSerializable) {
                bytes.reset();
            }
            out.putArray(bytes.toString(StandardCharsets.ISO_8859_1).chars().toArray());
        }
    }

    /** An exception that cannot be copied comes as its text. */
    static Optional<Throwable> read(Decoder in) {
        if (!in.getBoolean()) {
            return Optional.empty();
        }
        String text = text(in);
        byte[] bytes = text(in).getBytes(StandardCharsets.ISO_8859_1);
        try (ObjectInputStream objects = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
            objects.setObjectInputFilter(EXCEPTIONS);
            return Optional.of((Throwable) objects.readObject());
        } catch (IOException | ClassNotFoundException notCopied) {
            return Optional.of(new IllegalStateException("another rank has failed: " + text));
        }
    }

    private static String text(Decoder in) {
        int[] characters = in.getIntArray();
        return new String(characters, 0, characters.length);
    }

    /** The first failure that is more than the echo of another. */
    static Optional<Throwable> cause(List<Throwable> failures) {
        return failures.stream().min(Comparator.comparing(failure -> failure instanceof Aborted));
    }
}
