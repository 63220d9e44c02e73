package dev.arak.kernels.disk;

/** The bytes that a factor has had written to its scratch file, and read from it. */
public record DiskTraffic(long written, long read) {
    public static final DiskTraffic NONE = new DiskTraffic(0, 0);

    public DiskTraffic plus(DiskTraffic other) {
        return new DiskTraffic(written + other.written, read + other.read);
    }
}
