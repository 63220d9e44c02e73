package dev.arak.solver.machine;

import dev.arak.kernels.disk.ScratchFile;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The folder for panels that do not fit the heap, if there is one. */
public record Scratch(@Nullable Path folder, ScratchFile.Hook hook) {
    public static final Scratch NONE = new Scratch(null, ScratchFile.Hook.NONE);

    /** A file with room for so many bytes. */
    public Optional<ScratchFile> open(long bytes) {
        return folder == null ? Optional.empty() : Optional.of(new ScratchFile(folder, bytes, hook));
    }
}
