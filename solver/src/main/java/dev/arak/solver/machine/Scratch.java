package dev.arak.solver.machine;

import dev.arak.kernels.disk.Paging;
import dev.arak.kernels.disk.ScratchFile;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The folder for panels that do not fit the heap, if there is one. */
public record Scratch(@Nullable Path folder, ScratchFile.Hook hook) {
    public static final Scratch NONE = new Scratch(null, ScratchFile.Hook.NONE);

    /** What a disk is taken to read or write. */
    public static final double BYTES_PER_SECOND = 2e9;

    public Paging open(long factorBytes, long cacheBytes) {
        return new Paging(new ScratchFile(Objects.requireNonNull(folder), factorBytes, hook), cacheBytes);
    }
}
