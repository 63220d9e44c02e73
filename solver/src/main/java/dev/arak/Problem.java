package dev.arak;

import dev.arak.kernels.Form;
import dev.arak.kernels.NumberType;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.solver.symbolic.Patterns;

/** A matrix as its factorization takes it: whole for LU, and otherwise its lower triangle. */
record Problem(SparseMatrix matrix, Form form, NumberType type) {
    /** @throws IllegalArgumentException if the method needs a symmetry that the values lack */
    static Problem of(SparseMatrix a, Method method, Precision precision) {
        NumberType type = new NumberType(precision == Precision.SINGLE, a.isComplex());
        SparseMatrix lower = method == Method.LU ? a : a.compacted();
        boolean symmetric = lower.symmetry() == Symmetry.SYMMETRIC || lower.symmetry() == Symmetry.HERMITIAN;
        if (method == Method.LU || (method == Method.AUTO && !symmetric)) {
            return new Problem(a.expanded(), Form.GETRF, type);
        }
        if (!symmetric) {
            throw new IllegalArgumentException((method == Method.CHOLESKY ? "Cholesky" : "LDLT")
                    + " needs a symmetric or Hermitian matrix, and " + asymmetry(a.expanded()));
        }
        Problem indefinite = new Problem(lower, lower.symmetry() == Symmetry.HERMITIAN ? Form.HETRF : Form.SYTRF, type);
        if (method == Method.CHOLESKY
                || (method == Method.AUTO && indefinite.isHermitian() && hasPositiveDiagonal(lower))) {
            return new Problem(lower, indefinite.isHermitian() ? Form.POTRF : Form.PXTRF, type);
        }
        return indefinite;
    }

    static void requireSquare(SparseMatrix a) {
        if (a.rows() != a.columns()) {
            throw new IllegalArgumentException("the matrix must be square, and is " + a.rows() + " by " + a.columns());
        }
    }

    private static boolean hasPositiveDiagonal(SparseMatrix lower) {
        for (int column = 0; column < lower.columns(); column++) {
            int entry = lower.columnStart(column);
            if (entry == lower.columnStart(column + 1) || lower.rowIndex(entry) != column || lower.real(entry) <= 0) {
                return false;
            }
        }
        return true;
    }

    private static String asymmetry(SparseMatrix a) {
        for (int column = 0; column < a.columns(); column++) {
            for (int entry = a.columnStart(column); entry < a.columnStart(column + 1); entry++) {
                int mirror = Patterns.find(a, /* row= */ column, /* column= */ a.rowIndex(entry));
                double real = mirror < 0 ? 0 : a.real(mirror);
                if (real != a.real(entry)) {
                    return "this one has " + a.real(entry) + " opposite " + real + "; use LU, or give one triangle";
                }
            }
        }
        return "the imaginary parts of this one are neither; use LU, or give one triangle";
    }

    /** The same matrix for LDLᵀ, after Cholesky has broken down. */
    Problem indefinite() {
        return new Problem(matrix, type.complex() ? Form.HETRF : Form.SYTRF, type);
    }

    /** The operations of a factorization whose real Cholesky counterpart takes so many. */
    double operations(double choleskyOperations) {
        return choleskyOperations * form.triangles() * (type.complex() ? 4 : 1);
    }

    boolean isGeneral() {
        return form == Form.GETRF;
    }

    /** Real symmetric counts as Hermitian. */
    boolean isHermitian() {
        return matrix.symmetry() == (type.complex() ? Symmetry.HERMITIAN : Symmetry.SYMMETRIC);
    }

    Method method() {
        return isGeneral() ? Method.LU : form.pivots() ? Method.LDLT : Method.CHOLESKY;
    }
}
