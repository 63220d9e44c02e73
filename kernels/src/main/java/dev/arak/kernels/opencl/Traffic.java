package dev.arak.kernels.opencl;

/** What one thread has had a device do. */
public final class Traffic {
    public int launches;
    public long bytesIn;
    public long bytesOut;

    /** The final panels that were sent to the device, and that were fetched from it. */
    public int panelsIn;

    public int panelsOut;
}
