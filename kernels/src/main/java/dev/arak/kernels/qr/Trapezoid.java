package dev.arak.kernels.qr;

import dev.arak.kernels.Complex;
import dev.arak.kernels.EntrySink;

/** Rows that each run from a leading column to the last: a front's rows of R, or those that it leaves to its parent. */
public final class Trapezoid {
    /** The name of each column, in the whole matrix. */
    public final int[] columns;

    /** The leading column of each row, ascending. */
    public final int[] leads;

    final Segments values;

    Trapezoid(int[] columns, int[] leads, boolean complex) {
        this.columns = columns;
        this.leads = leads;
        int entries = 0;
        for (int lead : leads) {
            entries += columns.length - lead;
        }
        values = new Segments(entries, complex);
    }

    /** Solves with these rows of R. The unknowns of later fronts are known, and row k's right-hand side is at {@code rows[k]} in c. */
    public void solve(int[] rows, double[] cRe, double[] cIm, double[] xRe, double[] xIm, QrWorkspace work) {
        Segments x = work.vector(columns.length);
        x.gather(columns, columns.length, xRe, xIm);
        for (int k = leads.length - 1, at = values.re.length; k >= 0; k--) {
            int length = columns.length - leads[k];
            at -= length;
            Complex side = new Complex(cRe[rows[k]], values.complex ? cIm[rows[k]] : 0);
            Complex found = divide(side.minus(values.dot(at + 1, 1, x, leads[k] + 1, length - 1)), values.get(at));
            x.set(leads[k], found.re(), found.im());
        }
        x.scatter(columns, leads.length == 0 ? 0 : leads[leads.length - 1] + 1, xRe, xIm);
    }

    /** Solves with their adjoint: takes their part from g, and puts row k's unknown at {@code rows[k]} in h. */
    public void solveAdjoint(int[] rows, double[] gRe, double[] gIm, double[] hRe, double[] hIm, QrWorkspace work) {
        Segments g = work.vector(columns.length);
        g.gather(columns, columns.length, gRe, gIm);
        for (int k = 0, at = 0; k < leads.length; k++) {
            int length = columns.length - leads[k];
            Complex found = divide(g.get(leads[k]), values.get(at).conjugate());
            values.subtract(at + 1, -1, found, g, leads[k] + 1, length - 1);
            hRe[rows[k]] = found.re();
            if (values.complex) {
                hIm[rows[k]] = found.im();
            }
            at += length;
        }
        g.scatter(columns, columns.length, gRe, gIm);
    }

    private Complex divide(Complex dividend, Complex pivot) {
        return values.complex ? dividend.over(pivot) : new Complex(dividend.re() / pivot.re(), 0);
    }

    public int entries() {
        return values.re.length;
    }

    /** Row after row, each from its leading entry on. A row is named by its leading column. */
    public void visit(EntrySink sink) {
        for (int k = 0, at = 0; k < leads.length; k++) {
            for (int column = leads[k]; column < columns.length; column++, at++) {
                sink.accept(columns[leads[k]], columns[column], values.re[at], values.complex ? values.im[at] : 0);
            }
        }
    }
}
