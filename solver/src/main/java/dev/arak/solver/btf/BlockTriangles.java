package dev.arak.solver.btf;

import dev.arak.kernels.Complex;
import dev.arak.kernels.EntrySink;
import dev.arak.kernels.FactorPart;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.engine.TriangularForm;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The triangles of the parts, one after another on the diagonal. */
final class BlockTriangles implements TriangularForm {
    private final Partition partition;
    private final List<TriangularForm> forms;

    BlockTriangles(Partition partition, List<TriangularForm> forms) {
        this.partition = partition;
        this.forms = forms;
    }

    @Override
    public void visit(FactorPart what, EntrySink sink) {
        for (int index = 0; index < forms.size(); index++) {
            Submatrix part = partition.parts.get(index);
            int[] names = what == FactorPart.UPPER ? part.unknowns() : part.equations();
            forms.get(index)
                    .visit(
                            what,
                            (row, column, re, im) -> sink.accept(
                                    what == FactorPart.DIAGONAL ? part.start() + row : names[row],
                                    what == FactorPart.PIVOTS ? part.unknowns()[column] : part.start() + column,
                                    re,
                                    im));
        }
    }

    @Override
    public IntStream blockStarts() {
        return IntStream.range(0, forms.size())
                .flatMap(part -> forms.get(part).blockStarts().map(start -> partition.starts[part] + start));
    }

    @Override
    public boolean vanishes(int unknown, int equation) {
        int part = partOfUnknown(unknown);
        return part == partOfEquation(equation)
                ? forms.get(part).vanishes(unknownIn(part, unknown), equationIn(part, equation))
                : part > partOfEquation(equation);
    }

    @Override
    public boolean inverts(int unknown, int equation) {
        int part = partOfUnknown(unknown);
        return part == partOfEquation(equation)
                && forms.get(part).inverts(unknownIn(part, unknown), equationIn(part, equation));
    }

    @Override
    public Inverse invert(Settings settings) {
        Inverses inverses = new Inverses();
        try {
            forms.forEach(form -> inverses.parts.add(form.invert(settings)));
            return inverses;
        } catch (Throwable failure) {
            inverses.close();
            throw failure;
        }
    }

    /** A diagonal block of the inverse is the inverse of the diagonal block. */
    private final class Inverses implements Inverse {
        final List<Inverse> parts = new ArrayList<>();

        @Override
        public Complex entry(int unknown, int equation) {
            int part = partOfUnknown(unknown);
            return parts.get(part).entry(unknownIn(part, unknown), equationIn(part, equation));
        }

        @Override
        public int[] equations() {
            return IntStream.range(0, parts.size())
                    .flatMap(part -> IntStream.of(parts.get(part).equations())
                            .map(own -> partition.parts.get(part).equations()[own]))
                    .toArray();
        }

        @Override
        public void close() {
            parts.forEach(Inverse::close);
        }
    }

    private int partOfUnknown(int unknown) {
        return partAt(partition.columnPosition[unknown]);
    }

    private int partOfEquation(int equation) {
        return partAt(partition.rowPosition[equation]);
    }

    private int partAt(int position) {
        int found = Arrays.binarySearch(partition.starts, position);
        return found >= 0 ? found : ~found - 1;
    }

    private int unknownIn(int part, int unknown) {
        return partition.columnPosition[unknown] - partition.starts[part];
    }

    private int equationIn(int part, int equation) {
        return partition.rowPosition[equation] - partition.starts[part];
    }
}
