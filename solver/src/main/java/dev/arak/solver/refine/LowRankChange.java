package dev.arak.solver.refine;

import dev.arak.kernels.Complex;
import dev.arak.kernels.EntrySink;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.vectors.Column;
import dev.arak.solver.vectors.Results;
import dev.arak.solver.vectors.SparseVector;
import dev.arak.solver.vectors.Vector;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The U·Vᴴ in the residuals of A + U·Vᴴ. A row's terms count as |A| + |U|·|V|ᴴ, which would overstate a row of which the
 * change takes much away, and leave it with the rounding errors of what is gone. So where sparse outer products cancel
 * something, that row of the sum is formed. Immutable.
 */
public final class LowRankChange {
    /** An outer product is sparse if it has at most so many entries for each unknown. */
    private static final int SPARSE = 4;

    /** Triplets and matrices, of the sums and of their moduli. */
    private static final long BYTES_PER_ENTRY = 96;

    private final List<OuterProduct> terms;
    private final int order;

    /** The rows in which something cancels, and those rows of A plus the sparse outer products. */
    private final BitSet isFormed = new BitSet();

    private final @Nullable SparseMatrix formed;

    public LowRankChange(SparseMatrix a, List<OuterProduct> terms) {
        this.terms = terms;
        order = a.rows();
        List<OuterProduct> sparse = terms.stream().filter(this::isSparse).toList();
        BitSet touched = new BitSet();
        sparse.forEach(
                term -> IntStream.range(0, term.u().size()).map(term.u()::row).forEach(touched::set));
        long[] entries = {0};
        visit(a, sparse, touched, (row, column, re, im) -> entries[0]++);
        Heap.admit(BYTES_PER_ENTRY * entries[0] + 4L * Integer.BYTES * order, "the change");

        SparseMatrix.Builder sums = SparseMatrix.builder(order, order);
        SparseMatrix.Builder moduli = SparseMatrix.builder(order, order);
        EntrySink sink = Results.sink(sums, a.isComplex() || sparse.stream().anyMatch(OuterProduct::isComplex));
        visit(a, sparse, touched, (row, column, re, im) -> {
            sink.accept(row, column, re, im);
            moduli.add(row, column, Vector.modulus(re, im));
        });
        SparseMatrix sum = sums.build();
        SparseMatrix size = moduli.build();
        for (int entry = 0; entry < sum.storedEntries(); entry++) {
            if (Vector.modulus(sum.real(entry), sum.imaginary(entry)) < 0.75 * size.real(entry)) {
                isFormed.set(sum.rowIndex(entry));
            }
        }
        formed = isFormed.isEmpty() ? null : sum;
    }

    private boolean isSparse(OuterProduct term) {
        return term.entries() <= (long) SPARSE * order;
    }

    /** Shows the entries of some outer products, and then those of A in some rows. */
    private static void visit(SparseMatrix a, List<OuterProduct> terms, BitSet rows, EntrySink sink) {
        terms.forEach(term -> term.visit(sink));
        int sign = a.symmetry() == Symmetry.HERMITIAN ? -1 : 1;
        for (int column = 0; column < a.columns(); column++) {
            boolean mirrors = a.symmetry() != Symmetry.GENERAL && rows.get(column);
            for (int entry = a.columnStart(column), end = a.columnStart(column + 1); entry < end; entry++) {
                int row = a.rowIndex(entry);
                if (rows.get(row)) {
                    sink.accept(row, column, a.real(entry), a.imaginary(entry));
                }
                if (mirrors && row != column) {
                    sink.accept(/* row= */ column, /* column= */ row, a.real(entry), sign * a.imaginary(entry));
                }
            }
        }
    }

    public boolean isComplex() {
        return terms.stream().anyMatch(OuterProduct::isComplex);
    }

    /** Turns r = b − A·x, with its sums and norms, into that for A + U·Vᴴ. */
    void amend(Column b, Vector x, Vector r, Residual sums, RowNorms norms) {
        if (formed != null) {
            Residual own = new Operator(formed, false).residuals(Loops.SEQUENTIAL);
            Vector found = r.zeros();
            RowNorms ownNorms = norms.isWanted() ? new RowNorms(norms.weights) : norms;
            own.compute(b, x, found, ownNorms);
            isFormed.stream().forEach(row -> {
                r.re[row] = found.re[row];
                if (r.isComplex()) {
                    r.im[row] = found.im[row];
                }
                sums.setSize(row, own.size(row));
                if (norms.isWanted()) {
                    norms.set(row, ownNorms.plain(row), ownNorms.weighted(row));
                }
            });
        }
        terms.forEach(term -> subtract(term, x, r, sums, norms));
    }

    private void subtract(OuterProduct term, Vector x, Vector r, Residual sums, RowNorms norms) {
        SparseVector u = term.u();
        Complex along = term.v().dot(x.column);
        double size = term.v().weight(x::abs);
        double plain = norms.isWanted() ? term.v().weight(row -> 1) : 0;
        double weighted = norms.isWanted() ? term.v().weight(row -> norms.weights[row]) : 0;
        for (int entry = 0; entry < u.size(); entry++) {
            int row = u.row(entry);
            if (isFormed.get(row) && isSparse(term)) {
                continue;
            }
            Complex product = u.value(entry).times(along);
            r.re[row] -= product.re();
            if (r.isComplex()) {
                r.im[row] -= product.im();
            }
            double abs = u.value(entry).abs();
            sums.setSize(row, sums.size(row) + abs * size);
            if (norms.isWanted()) {
                norms.addSums(row, abs * plain, abs * weighted);
            }
        }
    }
}
