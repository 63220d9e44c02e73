package dev.arak.kernels.fp64.sweep;

import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;

/** Carries some places of a sweep between ranks. Place k has {@code width} numbers from {@code first + k·width} on. */
final class Places {
    private static final int BATCH = 256;

    private Places() {}

    static void write(double[] values, int first, int width, int[] places, Encoder out) {
        double[] batch = new double[BATCH * width];
        for (int from = 0; from < places.length; from += BATCH) {
            int count = Math.min(BATCH, places.length - from);
            for (int i = 0; i < count; i++) {
                System.arraycopy(values, first + places[from + i] * width, batch, i * width, width);
            }
            out.putDoubles(batch, 0, count * width);
        }
    }

    static void read(double[] values, int first, int width, int[] places, Decoder in) {
        double[] batch = new double[BATCH * width];
        for (int from = 0; from < places.length; from += BATCH) {
            int count = Math.min(BATCH, places.length - from);
            in.getDoubles(batch, 0, count * width);
            for (int i = 0; i < count; i++) {
                System.arraycopy(batch, i * width, values, first + places[from + i] * width, width);
            }
        }
    }
}
