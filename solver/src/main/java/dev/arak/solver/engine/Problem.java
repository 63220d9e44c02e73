package dev.arak.solver.engine;

import dev.arak.kernels.Form;
import dev.arak.kernels.NumberType;
import dev.arak.kernels.Pivoting;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.solver.engine.Numerics.Method;
import dev.arak.solver.symbolic.Patterns;

/** A matrix as its factorization takes it: whole for LU, and otherwise its lower triangle. */
public record Problem(SparseMatrix matrix, Form form, NumberType type, Approximation approximation, Remedy remedy) {
    /** Only a pivot that has lost half its digits is still delayed under this threshold. */
    private static final double RELAXED_THRESHOLD = 1e-8;

    public Problem(SparseMatrix matrix, Form form, NumberType type, Approximation approximation) {
        this(matrix, form, type, approximation, Remedy.NONE);
    }

    /**
     * The first form to try for a matrix.
     *
     * @throws IllegalArgumentException if the method needs a symmetry that the values lack */
    public static Problem of(SparseMatrix a, Method method, Numerics numerics) {
        NumberType type = new NumberType(numerics.isSingle(), a.isComplex());
        Approximation first =
                new Approximation(numerics.precision() == Numerics.Precision.MIXED, numerics.lowRank(), 0);
        SparseMatrix lower = method == Method.LU ? a : a.compacted();
        boolean symmetric = lower.symmetry() == Symmetry.SYMMETRIC || lower.symmetry() == Symmetry.HERMITIAN;
        if (numerics.regularization() != null) {
            if (!symmetric || lower.isComplex() != (lower.symmetry() == Symmetry.HERMITIAN)) {
                throw new IllegalArgumentException("regularization needs a real symmetric or a Hermitian matrix");
            }
            return new Problem(lower, a.isComplex() ? Form.HETRF : Form.SYTRF, type, first);
        }
        if (method == Method.LU || (method == Method.AUTO && !symmetric)) {
            return new Problem(a.expanded(), Form.GETRF, type, first);
        }
        if (!symmetric) {
            throw new IllegalArgumentException((method == Method.CHOLESKY ? "Cholesky" : "LDLT")
                    + " needs a symmetric or Hermitian matrix, and " + asymmetry(a.expanded()));
        }
        Problem indefinite =
                new Problem(lower, lower.symmetry() == Symmetry.HERMITIAN ? Form.HETRF : Form.SYTRF, type, first);
        if (method == Method.CHOLESKY
                || (method == Method.AUTO && indefinite.isHermitian() && hasPositiveDiagonal(lower))) {
            return new Problem(lower, indefinite.isHermitian() ? Form.POTRF : Form.PXTRF, type, first);
        }
        return indefinite;
    }

    public static void requireSquare(SparseMatrix a) {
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
    public Problem indefinite() {
        return new Problem(matrix, type.complex() ? Form.HETRF : Form.SYTRF, type, approximation);
    }

    public Problem with(Approximation other) {
        boolean single = approximation.mixed() ? other.mixed() : type.single();
        return new Problem(matrix, form, new NumberType(single, type.complex()), other);
    }

    public Problem with(SparseMatrix other) {
        return new Problem(other, form, type, approximation, remedy);
    }

    public Problem with(Remedy other) {
        return new Problem(matrix, form, type, approximation, other);
    }

    /** The options' rule for pivots, after the remedy. With 2×2 pivots, only a threshold up to ½ can always be met. */
    public Pivoting pivoting(Numerics numerics) {
        double threshold = remedy.rook() ? remedy.threshold() : Math.max(numerics.pivotThreshold(), remedy.threshold());
        if (remedy.crowding() == Remedy.Crowding.RELAXED) {
            threshold = RELAXED_THRESHOLD;
        }
        double floor = numerics.staticPivoting() && !remedy.delays() ? Math.sqrt(type.epsilon()) : 0;
        return new Pivoting(
                isGeneral() ? threshold : Math.min(0.5, threshold), floor, remedy.rook(), Integer.MAX_VALUE, null);
    }

    /** The operations of a factorization whose real Cholesky counterpart takes so many. */
    public double operations(double choleskyOperations) {
        return form.operations(type, choleskyOperations);
    }

    public boolean isGeneral() {
        return form == Form.GETRF;
    }

    /** Real symmetric counts as Hermitian. */
    public boolean isHermitian() {
        return matrix.symmetry() == (type.complex() ? Symmetry.HERMITIAN : Symmetry.SYMMETRIC);
    }

    public Method method() {
        return isGeneral() ? Method.LU : form.pivots() ? Method.LDLT : Method.CHOLESKY;
    }

    /** Why the values call for this form, if the method was left open. */
    public String reason() {
        return isGeneral()
                ? "since the matrix is not symmetric"
                : !isHermitian()
                        ? "since the matrix is complex symmetric"
                        : form.pivots()
                                ? "since the matrix is symmetric or Hermitian, and its diagonal is not positive"
                                : "since the matrix is symmetric or Hermitian, with a positive diagonal";
    }

    @Override
    public String toString() {
        return method() + " in " + type
                + (approximation.lowRank() > 0 ? " at the low-rank tolerance " + approximation.lowRank() : "") + remedy;
    }
}
