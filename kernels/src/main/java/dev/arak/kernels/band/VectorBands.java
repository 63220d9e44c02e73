package dev.arak.kernels.band;

import dev.arak.kernels.VectorSupport;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** The vector loops of {@link Bands} and {@link Screen}. A row is one, two or four vectors. */
final class VectorBands {
    private static final VectorSpecies<Double> SPECIES =
            VectorSpecies.of(double.class, VectorShape.forBitSize(VectorSupport.bits()));
    private static final int LANES = SPECIES.length();

    private VectorBands() {}

    static void subtract(
            double[] x, int[] targets, int[] sources, double[] values, int offset, int first, int count, int step) {
        for (int k = first, end = first + step * count; k != end; k += step) {
            int target = Bands.at(targets[k]);
            int source = Bands.at(sources[k]);
            DoubleVector value = splat(values[offset + k]);
            for (int lane = 0; lane < Bands.WIDTH; lane += LANES) {
                DoubleVector term = load(x, source + lane).mul(value);
                load(x, target + lane).sub(term).intoArray(x, target + lane);
            }
        }
    }

    static void scale(double[] x, double[] factors, int from, int to) {
        for (int row = from; row < to; row++) {
            for (int lane = 0; lane < Bands.WIDTH; lane += LANES) {
                load(x, Bands.at(row) + lane).mul(splat(factors[row])).intoArray(x, Bands.at(row) + lane);
            }
        }
    }

    /** A vector that a loop carries is never the receiver of a rare operation, since the JIT would not know its class. */
    static void raise(double[] band, int first, double[] weights, int from, int to, double[] maxima, int row) {
        for (int lane = 0; lane < Bands.WIDTH; lane += LANES) {
            DoubleVector plain = load(maxima, Bands.at(row) + lane);
            DoubleVector weighted = load(maxima, Bands.at(row + 1) + lane);
            for (int i = from, at = Bands.at(first) + lane; i < to; i++, at += Bands.WIDTH) {
                DoubleVector abs = load(band, at).abs();
                plain = abs.max(plain);
                weighted = abs.mul(splat(weights[i])).max(weighted);
            }
            plain.intoArray(maxima, Bands.at(row) + lane);
            weighted.intoArray(maxima, Bands.at(row + 1) + lane);
        }
    }

    static void screen(double[] sides, double[] residuals, double[] sizes, int rows, double[] figures, double[] kept) {
        for (int lane = 0; lane < Bands.WIDTH; lane += LANES) {
            DoubleVector excess = splat(0);
            for (int at = Bands.at(0) + lane, end = Bands.at(rows); at < end; at += Bands.WIDTH) {
                DoubleVector residual = load(residuals, at);
                DoubleVector own = load(sizes, at).add(load(sides, at).abs()).add(splat(Screen.UNDERFLOW));

                residual.blend(
                                splat(0),
                                residual.abs()
                                        .compare(
                                                VectorOperators.LE,
                                                own.mul(load(figures, Bands.at(Screen.ROUNDING) + lane))))
                        .intoArray(kept, at);
                // An infinite sum of terms gives NaN here.
                excess = residual.abs()
                        .sub(own.mul(load(figures, Bands.at(Screen.HARMLESS) + lane)))
                        .add(own.sub(own))
                        .max(excess);
            }
            excess.intoArray(figures, Bands.at(Screen.EXCESS) + lane);
        }
    }

    private static DoubleVector load(double[] array, int at) {
        return DoubleVector.fromArray(SPECIES, array, at);
    }

    private static DoubleVector splat(double value) {
        return DoubleVector.broadcast(SPECIES, value);
    }

    static void residual(
            RowIndex a,
            double[] values,
            double[] x,
            int from,
            int to,
            double[] sides,
            double[] residuals,
            double[] sizes) {
        int[] columns = a.columns();
        for (int row = from, at = Bands.at(0); row < to; row++, at += Bands.WIDTH) {
            for (int lane = 0; lane < Bands.WIDTH; lane += LANES) {
                DoubleVector sum = load(sides, at + lane), lost = splat(0), size = lost;
                for (int k = a.starts()[row], end = a.starts()[row + 1]; k < end; k++) {
                    DoubleVector term = load(x, Bands.at(columns[k]) + lane).mul(splat(values[k]));
                    DoubleVector next = sum.sub(term);
                    lost = lost.add(sum.sub(next).sub(term));
                    size = size.add(term.abs());
                    sum = next;
                }
                sum.add(lost).intoArray(residuals, at + lane);
                size.intoArray(sizes, at + lane);
            }
        }
    }
}
