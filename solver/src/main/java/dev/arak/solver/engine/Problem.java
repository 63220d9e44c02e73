package dev.arak.solver.engine;

import dev.arak.Method;
import dev.arak.Options;
import dev.arak.Precision;
import dev.arak.kernels.Form;
import dev.arak.kernels.NumberType;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.matrix.access.SparseStorage;
import dev.arak.solver.symbolic.Patterns;
import java.util.Arrays;

/**
 * A matrix as its factorization takes it, whole for LU and otherwise as its lower triangle, and the kind of factor to make.
 *
 * @param mixed whether the factor is in single precision, for answers in double
 * @param lowRank the tolerance of its compression, or zero
 */
public record Problem(SparseMatrix matrix, Form form, NumberType type, boolean mixed, double lowRank) {

    /**
     * The first factor to try for a matrix.
     *
     * @throws IllegalArgumentException if the method needs a symmetry that the values lack
     */
    public static Problem of(SparseMatrix a, Method asked, Options options) {
        SparseMatrix lower = asked == Method.LU ? a : hermitianIfReal(a.compacted());
        Method method = choose(lower, asked, options);
        return of(method == Method.LU ? a.expanded() : lower, method, options.precision(), options.lowRank());
    }

    /** For a matrix that is stored as the method takes it. */
    public static Problem of(SparseMatrix a, Method method, Precision precision, double lowRank) {
        Form form = switch (method) {
            case CHOLESKY -> isHermitian(a) ? Form.POTRF : Form.PXTRF;
            case LDLT -> a.symmetry() == Symmetry.HERMITIAN ? Form.HETRF : Form.SYTRF;
            case LU, AUTO -> Form.GETRF;
        };
        NumberType type = new NumberType(precision != Precision.DOUBLE, a.isComplex());
        return new Problem(a, form, type, precision == Precision.MIXED, lowRank);
    }

    /** A complex symmetric matrix with no imaginary part is Hermitian too, and as such has an inertia. */
    public static SparseMatrix hermitianIfReal(SparseMatrix a) {
        if (!a.isComplex() || a.symmetry() != Symmetry.SYMMETRIC) {
            return a;
        }
        SparseStorage lower = SparseStorage.of(a);
        return Arrays.stream(lower.imaginary()).allMatch(im -> im == 0)
                ? new SparseStorage(
                                a.rows(),
                                Symmetry.HERMITIAN,
                                lower.columnStarts(),
                                lower.rowIndices(),
                                lower.real(),
                                lower.imaginary())
                        .adopt()
                : a;
    }

    private static Method choose(SparseMatrix lower, Method asked, Options options) {
        if (options.regularizes()) {
            if (!isHermitian(lower)) {
                throw new IllegalArgumentException("regularization needs a real symmetric or a Hermitian matrix");
            }
            return Method.LDLT;
        }
        boolean symmetric = lower.symmetry() == Symmetry.SYMMETRIC || lower.symmetry() == Symmetry.HERMITIAN;
        if (asked == Method.AUTO) {
            return !symmetric
                    ? Method.LU
                    : isHermitian(lower) && hasPositiveDiagonal(lower) ? Method.CHOLESKY : Method.LDLT;
        }
        if (asked != Method.LU && !symmetric) {
            throw new IllegalArgumentException((asked == Method.CHOLESKY ? "Cholesky" : "LDLT")
                    + " needs a symmetric or Hermitian matrix, and " + asymmetry(lower.expanded()));
        }
        return asked;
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

    public Problem with(SparseMatrix other) {
        return new Problem(other, form, type, mixed, lowRank);
    }

    /** Whether the factor is meant to lose no more than the rounding of the precision that was asked for. */
    public boolean isExact() {
        return !mixed && lowRank == 0;
    }

    /** The rounding unit of an answer. */
    public double epsilon() {
        return mixed ? Math.ulp(1.0) : type.epsilon();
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

    private static boolean isHermitian(SparseMatrix a) {
        return a.symmetry() == (a.isComplex() ? Symmetry.HERMITIAN : Symmetry.SYMMETRIC);
    }

    public Method method() {
        return methodOf(form);
    }

    public static Method methodOf(Form form) {
        return form == Form.GETRF ? Method.LU : form.pivots() ? Method.LDLT : Method.CHOLESKY;
    }

    /** Problems that agree in this have factors of one shape. */
    public String variant() {
        return form + " " + type + " " + lowRank;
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
        return method() + " in " + type + (lowRank > 0 ? " at the low-rank tolerance " + lowRank : "");
    }
}
