package dev.arak.bench.comparison;

import dev.arak.Analysis;
import dev.arak.Arak;
import dev.arak.Factorization;
import dev.arak.Method;
import dev.arak.Options;
import dev.arak.Ordering;
import dev.arak.Transpose;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.MatrixFiles;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.symbolic.Patterns;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import org.ejml.data.DMatrixRMaj;
import org.ejml.data.DMatrixSparseCSC;
import org.ejml.interfaces.linsol.LinearSolverSparse;
import org.ejml.sparse.FillReducing;
import org.ejml.sparse.csc.factory.LinearSolverFactory_DSCC;

/** Measures Arak or EJML as an application would call it, and prints JSON. Arguments: arak|ejml, a file, a method. */
public final class JvmRun {
    private final Timings timings = new Timings();

    private JvmRun() {}

    public static void main(String[] arguments) throws IOException {
        JvmRun run = new JvmRun();
        SparseMatrix a = MatrixFiles.read(Path.of(arguments[1]));
        Method method = Method.valueOf(arguments[2].toUpperCase(Locale.ROOT));
        double[] b = new double[a.rows()];
        Arrays.fill(b, 1);
        if (arguments[0].equals("arak")) {
            run.arak(a, method, DenseMatrix.of(b.length, 1, b));
        } else {
            run.ejml(a.expanded(), method, new DMatrixRMaj(b));
        }
        run.timings.print();
    }

    private void arak(SparseMatrix a, Method method, DenseMatrix b) {
        Options options = Options.builder()
                .method(method)
                .ordering(Ordering.NESTED_DISSECTION)
                .cpuOnly()
                .build();
        Analysis analysis = timings.time("analyze", () -> Arak.analyze(a, options));
        for (int round = 0; round < Comparison.REPEAT; round++) {
            try (Factorization f = timings.time("factorize", () -> analysis.factorize(a))) {
                timings.time("solve", () -> f.solveUnchecked(b, Transpose.NONE));
            }
        }
    }

    /** EJML takes both triangles, has no fill-reducing ordering and no separate analysis, and factorizes once here. */
    private void ejml(SparseMatrix a, Method method, DMatrixRMaj b) {
        DMatrixSparseCSC matrix = new DMatrixSparseCSC(a.rows(), a.columns(), a.storedEntries());
        matrix.col_idx = Patterns.columnStarts(a);
        matrix.nz_rows = Patterns.rowIndices(a);
        matrix.nz_length = a.storedEntries();
        Arrays.setAll(matrix.nz_values, a::real);
        LinearSolverSparse<DMatrixSparseCSC, DMatrixRMaj> solver = timings.time(
                "analyze",
                () -> method == Method.CHOLESKY
                        ? LinearSolverFactory_DSCC.cholesky(FillReducing.NONE)
                        : LinearSolverFactory_DSCC.lu(FillReducing.NONE));
        if (!timings.time("factorize", () -> solver.setA(matrix))) {
            throw new IllegalStateException("EJML could not factorize the matrix");
        }
        DMatrixRMaj x = b.createLike();
        timings.time("solve", () -> {
            solver.solve(b, x);
            return x;
        });
    }
}
