package dev.arak.solver.column;

import dev.arak.kernels.Complex;
import dev.arak.kernels.PivotCounts;
import dev.arak.kernels.PivotProduct;
import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.solver.engine.Problem;
import java.util.function.IntConsumer;

/** The numbers of a factor. */
public final class FactorValues {
    public final PivotSequence sequence;

    /** The entries of L, then those of U, and last room for the matrix's diagonal. */
    public final Planes values;

    public final Pivots pivots;
    int perturbed;

    FactorValues(PivotSequence sequence, Problem problem) {
        this.sequence = sequence;
        values = new Planes(
                Footprint.requireIndexable(sequence.entries() + sequence.order()),
                problem.type().complex());
        pivots = new Pivots(sequence.order(), problem, sequence.pairs().length > 0);
    }

    public static FactorValues read(PivotSequence sequence, Problem problem, Decoder in) {
        FactorValues numbers = new FactorValues(sequence, problem);
        Pivots pivots = numbers.pivots;
        numbers.perturbed = in.getInt(0, sequence.order(), "the number of perturbed pivots");
        numbers.values.read(in);
        pivots.diagonal.read(in);
        pivots.below.read(in);
        numbers.forEachPivot(
                column -> Decoder.require(pivots.invert(column), "a pivot has no inverse"),
                first -> Decoder.require(
                        pivots.invertPair(first) && pivots.admitsPair(first), "a 2×2 pivot has no inverse"));
        return numbers;
    }

    public void write(Encoder out) {
        out.putInt(perturbed);
        values.write(out);
        pivots.diagonal.write(out);
        pivots.below.write(out);
    }

    private void forEachPivot(IntConsumer single, IntConsumer pair) {
        int[] pairs = sequence.pairs();
        for (int column = 0, next = 0; column < sequence.order(); column++) {
            if (next < pairs.length && pairs[next] == column) {
                pair.accept(column++);
                next++;
            } else {
                single.accept(column);
            }
        }
    }

    public void count(PivotCounts counts) {
        counts.clear();
        counts.add(sequence.pairs().length, sequence.delayed(), perturbed);
        counts.addSizes(pivots.smallest, pivots.smallestColumn, pivots.largest);
        counts.renumber(sequence.columnOrder());
    }

    public PivotProduct product() {
        PivotProduct product = new PivotProduct();
        forEachPivot(column -> product.include(pivots.diagonal.get(column)), first -> {
            Complex below = pivots.below.get(first);
            product.include(
                    pivots.diagonal.get(first),
                    pivots.sign < 0 ? below.conjugate() : below,
                    below,
                    pivots.diagonal.get(first + 1));
        });
        product.include(sequence.rowOrder());
        product.include(sequence.columnOrder());
        return product;
    }

    /** With the indices, which weigh as much as real entries do. */
    public long bytes() {
        return values.bytes() + pivots.bytes() + 2L * Integer.BYTES * sequence.entries();
    }
}
