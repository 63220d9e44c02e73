package dev.arak.kernels.disk;

import dev.arak.kernels.bytes.Rereader;

/** The file behind a paged factor. Thread-safe. */
public sealed interface PageFile extends AutoCloseable permits ScratchFile, PageFile.Stored {
    DiskTraffic traffic();

    @Override
    void close();

    /** The file that the factor was loaded from, which has every panel already. */
    record Stored(Rereader contents) implements PageFile {
        @Override
        public DiskTraffic traffic() {
            return new DiskTraffic(0, contents.bytesRead());
        }

        @Override
        public void close() {
            contents.close();
        }
    }
}
