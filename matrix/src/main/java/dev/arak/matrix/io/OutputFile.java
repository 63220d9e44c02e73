package dev.arak.matrix.io;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.zip.GZIPOutputStream;

/** Writes any file whole or not at all. */
public final class OutputFile {
    private static final int MAX_LINKS = 40;

    /** Writes what a file is to hold. */
    @FunctionalInterface
    public interface Contents {
        /**
         * Writes all the bytes. The stream is closed afterwards, so flush any buffer that you wrap around it.
         *
         * @throws IOException if they cannot be made or written
         */
        void writeTo(OutputStream out) throws IOException;
    }

    private OutputFile() {}

    /**
     * Writes a file, with gzip if its name ends in {@code .gz} or {@code .tgz}. The bytes go to a temporary file in the
     * same folder, which then takes the place and the permissions of any earlier file; after a failure that one is
     * untouched. Symbolic links are followed, and devices and pipes are written in place.
     *
     * @throws IOException if the file cannot be written or {@code contents} throws one; the message names the file
     */
    public static void write(Path file, Contents contents) throws IOException {
        boolean gzip = FileNames.isGzip(file);
        try {
            Path target = followLinks(file.toAbsolutePath());
            if (isDescriptor(target) || (Files.exists(target) && !Files.isRegularFile(target))) {
                stream(target, gzip, contents, WRITE, APPEND);
            } else {
                replace(target, gzip, contents);
            }
        } catch (IOException e) {
            throw FileNames.blame(file, e);
        }
    }

    /** Unlike {@link Path#toRealPath}, this also follows a link to a file that does not exist yet. */
    private static Path followLinks(Path file) throws IOException {
        Path target = file;
        for (int links = 0; Files.isSymbolicLink(target) && !isDescriptor(target); links++) {
            if (links == MAX_LINKS) {
                throw new FileSystemException(file.toString(), null, "too many levels of symbolic links");
            }
            target = target.resolveSibling(Files.readSymbolicLink(target));
        }
        return target;
    }

    /** {@code /dev/stdout} may lead to a regular file, but one that the process holds open and goes on using. */
    private static boolean isDescriptor(Path file) throws IOException {
        Path folder = file.getParent();
        return folder != null && folder.toRealPath().toString().matches("/dev/fd|/proc/.*/fd");
    }

    private static void replace(Path target, boolean gzip, Contents contents) throws IOException {
        boolean exists = Files.exists(target);
        if (exists && !Files.isWritable(target)) {
            throw new AccessDeniedException(target.toString());
        }
        // Files.createTempFile would leave the result readable by its owner alone.
        String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
        Path temporary = Files.createFile(target.resolveSibling(".arak-" + unique + ".tmp"));
        try {
            if (exists) {
                copyPermissions(target, temporary);
            }
            stream(temporary, gzip, contents, WRITE);
            try (FileChannel written = FileChannel.open(temporary, WRITE)) {
                written.force(false);
            }
            Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(temporary);
        }
    }

    private static void copyPermissions(Path from, Path to) throws IOException {
        if (Files.getFileAttributeView(from, PosixFileAttributeView.class) != null) {
            Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(from);
            // A file system that gives all files the same permissions, such as FAT, refuses to set them.
            if (!permissions.equals(Files.getPosixFilePermissions(to))) {
                Files.setPosixFilePermissions(to, permissions);
            }
        }
    }

    private static void stream(Path file, boolean gzip, Contents contents, OpenOption... options) throws IOException {
        try (OutputStream raw = Files.newOutputStream(file, options);
                OutputStream out = gzip ? new GZIPOutputStream(raw, 1 << 16) : raw) {
            contents.writeTo(out);
        }
    }
}
