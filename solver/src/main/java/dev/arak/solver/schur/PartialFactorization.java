package dev.arak.solver.schur;

import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.ScaledEntries;
import dev.arak.kernels.factor.FactorBuilder;
import dev.arak.kernels.factor.PanelKernels;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.supernodal.Job;
import dev.arak.solver.supernodal.Side;

/**
 * Eliminates the interior of a matrix, and takes the Schur complement out of the last panels. It then turns the factor
 * into that of the decoupled matrix, so that solves, refinement and estimates need know nothing of a border.
 */
final class PartialFactorization {
    private final Border border;
    private final SparseMatrix whole;
    private final double[] re;
    private final double[] im;

    PartialFactorization(Border border, SparseMatrix whole) {
        this.border = border;
        this.whole = whole;
        re = new double[border.size() * border.size()];
        im = new double[whole.isComplex() ? re.length : 0];
    }

    /** @param job for the decoupled matrix */
    void fill(Job job) {
        FactorBuilder factor = job.builder;
        Side rows = job.rows;
        Side columns = job.columns;
        PanelLayout layout = factor.shape().layout();
        int end = layout.order() - border.size();
        Scaling faded = border.faded(whole, new Scaling(rows.scales(), columns.scales()));
        double[] rowScales = new Side(rows.order(), rows.position(), faded.rows()).orderedScales(Loops.SEQUENTIAL);
        double[] columnScales =
                new Side(columns.order(), columns.position(), faded.columns()).orderedScales(Loops.SEQUENTIAL);
        factor.begin(new ScaledEntries(whole, job.entries.map(), rowScales, columnScales), job.pivoting.until(end));
        job.runTasks();
        factor.detachComplement((row, column, real, imaginary) -> {
            int at = border.place(rows.order()[row]) + border.size() * border.place(columns.order()[column]);
            re[at] = real / rowScales[row] / columnScales[column];
            if (whole.isComplex()) {
                im[at] = imaginary / rowScales[row] / columnScales[column];
            }
        });
        job.begin();
        PanelKernels kernels = factor.worker(0);
        for (int panel = layout.panels() - 1; panel >= 0 && layout.firstColumn(panel) >= end; panel--) {
            kernels.open(panel, 0, layout.height(panel));
            kernels.assemble();
            kernels.factor(panel);
        }
    }

    /** @throws IllegalArgumentException if an entry has overflowed */
    DenseMatrix complement() {
        return whole.isComplex()
                ? DenseMatrix.of(border.size(), border.size(), re, im)
                : DenseMatrix.of(border.size(), border.size(), re);
    }
}
