package dev.arak.kernels.qr;

/**
 * The Q of one front. Step k exchanges row k with a later one, and then reflects by I − τ·v·vᴴ on the rows from k on. Each v
 * begins with 1, and each τ is real, so that a reflection is its own inverse.
 */
public final class Reflectors {
    final Segments vectors;
    final int[] starts;
    final double[] taus;
    final int[] exchanges;
    int count;

    Reflectors(int most, int entries, boolean complex) {
        vectors = new Segments(entries, complex);
        starts = new int[most + 1];
        taus = new double[most];
        exchanges = new int[most];
    }

    /** Makes room for the next vector, and returns where it begins. */
    int reserve(int length) {
        int end = starts[count] + length;
        if (end > vectors.re.length) {
            vectors.resize(end + end / 2);
        }
        return starts[count];
    }

    void add(int length, double tau, int exchange) {
        taus[count] = tau;
        exchanges[count] = exchange;
        starts[count + 1] = starts[count] + length;
        count++;
    }

    /** Applies Qᴴ, or else Q, to the entries of a vector that stand for the front's rows. */
    public void apply(boolean adjoint, int[] rows, double[] re, double[] im, QrWorkspace work) {
        Segments x = work.vector(rows.length);
        x.gather(rows, rows.length, re, im);
        for (int step = 0; step < count; step++) {
            int k = adjoint ? step : count - 1 - step;
            if (adjoint) {
                x.swap(k, exchanges[k]);
            }
            int length = starts[k + 1] - starts[k];
            vectors.subtract(
                    starts[k], 1, vectors.dot(starts[k], -1, x, k, length).times(taus[k]), x, k, length);
            if (!adjoint) {
                x.swap(k, exchanges[k]);
            }
        }
        x.scatter(rows, rows.length, re, im);
    }
}
