package dev.arak.kernels.factor;

import dev.arak.kernels.PivotProduct;
import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Messaging;
import java.util.stream.IntStream;

/** Brings together on the root what each rank knows of the determinant. */
public final class PivotRelay {
    private static final long TOPIC = -1;

    private PivotRelay() {}

    /**
     * Every rank calls it. The root's arguments then are those of the whole factor.
     *
     * @param rowOfColumn the row of each pivot of this rank, under its column, and zero elsewhere
     */
    public static void gather(Messaging messaging, PivotProduct product, int[] rowOfColumn) {
        if (messaging.rank() != Messaging.ROOT) {
            int[] columns = IntStream.range(0, rowOfColumn.length)
                    .filter(column -> rowOfColumn[column] != 0)
                    .toArray();
            messaging.send(Messaging.ROOT, TOPIC, out -> {
                product.write(out);
                out.putArray(columns);
                out.putArray(
                        IntStream.of(columns).map(column -> rowOfColumn[column]).toArray());
            });
            return;
        }
        for (int rank = 1; rank < messaging.ranks(); rank++) {
            Decoder in = messaging.take(rank, TOPIC);
            product.include(PivotProduct.read(in));
            int[] columns = in.getIntArray();
            int[] rows = in.getIntArray(columns.length);
            for (int i = 0; i < columns.length; i++) {
                rowOfColumn[columns[i]] = rows[i];
            }
        }
    }
}
