package dev.arak.solver.btf;

import dev.arak.Prediction;
import dev.arak.TracedTask;
import dev.arak.kernels.PivotCounts;
import dev.arak.kernels.PivotProduct;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.kernels.factor.Sweep;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.access.SparseStorage;
import dev.arak.solver.engine.KnownPivots;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.TriangularForm;
import dev.arak.solver.engine.Usage;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.memory.Spare;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.vectors.Column;
import dev.arak.solver.vectors.Vector;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The factors of the parts. A solve substitutes from part to part, with the matrix's own entries between them. */
final class BlockNumeric implements NumericFactor {
    record PartPivots(List<Optional<KnownPivots>> pivots) implements KnownPivots {}

    private final BlockSymbolic symbolic;
    private final Problem problem;
    private final Scaling scaling;
    private final Partition partition;
    private final List<NumericFactor> factors;

    /** The arrays of the matrix and then of its parts, once they are needed. */
    private final List<SparseStorage> storage = new ArrayList<>();

    private final PivotCounts ofPart = new PivotCounts();
    private final Spare<Work> spare = new Spare<>();

    BlockNumeric(BlockSymbolic symbolic, Problem problem, Scaling scaling, List<NumericFactor> factors) {
        this.symbolic = symbolic;
        this.problem = problem;
        this.scaling = scaling;
        partition = symbolic.partition;
        this.factors = factors;
    }

    @Override
    public Problem problem() {
        return problem;
    }

    @Override
    public Scaling scaling() {
        return scaling;
    }

    /** Vectors in the order of the parts, and for each part its range of them. */
    private final class Work {
        final boolean complex;
        final List<Vector> vectors = new ArrayList<>();
        final List<Range> ranges = new ArrayList<>();
        int count;

        Work(boolean complex) {
            this.complex = complex;
            partition.parts.forEach(part -> ranges.add(new Range(this)));
        }

        void resize(int wanted) {
            while (vectors.size() < wanted) {
                Heap.admit((long) partition.unknowns.length * Double.BYTES * (complex ? 2 : 1), "the solve");
                Vector vector = Vector.zeros(partition.unknowns.length, complex, Loops.SEQUENTIAL);
                vectors.add(vector);
                for (int k = 0; k < ranges.size(); k++) {
                    Submatrix part = partition.parts.get(k);
                    ranges.get(k).columns.add(new Column(vector.re, vector.im, part.start(), part.order(), 1));
                }
            }
            count = wanted;
        }
    }

    /** One part's range of the vectors that are in use. */
    private static final class Range extends AbstractList<Column> implements Supplier<List<Column>> {
        final List<Column> columns = new ArrayList<>();
        private final Work work;

        Range(Work work) {
            this.work = work;
        }

        @Override
        public Column get(int index) {
            return columns.get(index);
        }

        @Override
        public List<Column> get() {
            return this;
        }

        @Override
        public int size() {
            return work.count;
        }
    }

    @Override
    public void solve(List<Column> b, Supplier<List<Column>> x, boolean transposed) {
        List<Column> solutions = x.get();
        for (int from = 0; from < b.size(); from += Sweep.WIDEST) {
            boolean complex = solutions.get(from).isComplex();
            Work work = spare.take();
            if (work == null || work.complex != complex) {
                work = new Work(complex);
            }
            work.resize(Math.min(Sweep.WIDEST, b.size() - from));
            for (int k = 0; k < work.count; k++) {
                b.get(from + k).gather(transposed ? partition.unknowns : partition.equations, work.vectors.get(k));
            }
            substitute(work, transposed);
            for (int k = 0; k < work.count; k++) {
                solutions
                        .get(from + k)
                        .scatter(transposed ? partition.equations : partition.unknowns, work.vectors.get(k));
            }
            spare.keep(work);
        }
    }

    private void substitute(Work work, boolean transposed) {
        for (int step = 0; step < factors.size(); step++) {
            int part = transposed ? step : factors.size() - 1 - step;
            Partition.Coupling above = partition.couplings.get(part);
            if (transposed) {
                subtract(work, above.entries(), above.columns(), above.rows());
            }
            factors.get(part).solve(work.ranges.get(part), work.ranges.get(part), transposed);
            if (!transposed) {
                subtract(work, above.entries(), above.rows(), above.columns());
            }
        }
    }

    private void subtract(Work work, int[] entries, int[] targets, int[] sources) {
        SparseMatrix a = problem.matrix();
        for (int index = 0; index < work.count; index++) {
            Vector x = work.vectors.get(index);
            for (int k = 0; k < entries.length; k++) {
                double re = a.real(entries[k]);
                x.re[targets[k]] -= re * x.re[sources[k]];
                if (x.isComplex()) {
                    double im = a.imaginary(entries[k]);
                    x.re[targets[k]] += im * x.im[sources[k]];
                    x.im[targets[k]] -= re * x.im[sources[k]] + im * x.re[sources[k]];
                }
            }
        }
    }

    @Override
    public Optional<TriangularForm> triangles() {
        return Optional.of(new BlockTriangles(
                partition,
                factors.stream().map(factor -> factor.triangles().orElseThrow()).toList()));
    }

    @Override
    public boolean refill() {
        if (storage.isEmpty()) {
            storage.add(SparseStorage.of(problem.matrix()));
            factors.forEach(
                    factor -> storage.add(SparseStorage.of(factor.problem().matrix())));
        }
        for (int part = 0; part < factors.size(); part++) {
            partition.parts.get(part).copy(storage.get(0), storage.get(part + 1));
            if (!factors.get(part).refill()) {
                return false;
            }
        }
        return true;
    }

    @Override
    public synchronized void count(PivotCounts counts) {
        counts.clear();
        for (int part = 0; part < factors.size(); part++) {
            factors.get(part).count(ofPart);
            ofPart.renumber(partition.parts.get(part).unknowns());
            counts.add(ofPart.twoByTwo(), ofPart.delayed(), ofPart.perturbed());
            counts.addSizes(ofPart.smallest(), ofPart.smallestColumn(), ofPart.largest());
        }
    }

    @Override
    public PivotProduct product() {
        PivotProduct product = new PivotProduct();
        factors.forEach(factor -> product.include(factor.product()));
        product.include(partition.equations);
        product.include(partition.unknowns);
        return product;
    }

    @Override
    public KnownPivots pivots() {
        return new PartPivots(factors.stream()
                .map(factor -> Optional.ofNullable(factor.pivots()))
                .toList());
    }

    @Override
    public Usage usage() {
        return factors.stream().map(NumericFactor::usage).reduce(Usage::plus).orElseThrow();
    }

    @Override
    public Prediction prediction() {
        return symbolic.sum(factors.stream().map(NumericFactor::prediction));
    }

    @Override
    public boolean isCompressed() {
        return factors.stream().anyMatch(NumericFactor::isCompressed);
    }

    @Override
    public Supplier<List<TracedTask>> trace() {
        List<Supplier<List<TracedTask>>> traces =
                factors.stream().map(NumericFactor::trace).toList();
        return () -> BlockSymbolic.inTurn(traces.stream().map(Supplier::get).toList());
    }

    @Override
    public void write(Encoder out) {
        factors.forEach(factor -> factor.write(out));
    }

    @Override
    public void recycle() {
        factors.forEach(NumericFactor::recycle);
    }
}
