package dev.arak.solver.sections;

import static dev.arak.kernels.bytes.Decoder.require;

import dev.arak.kernels.Form;
import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.matrix.access.SparseStorage;
import dev.arak.solver.engine.Approximation;
import dev.arak.solver.engine.Numerics;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Remedy;
import dev.arak.solver.scaling.MildScaling;
import java.util.Arrays;
import java.util.function.Supplier;

/** The parts of a stored file that are the same for every engine, each with its writer and its reader. Ranks use them too. */
public final class Sections {
    /** Of the format of stored files. */
    public static final int VERSION = 2;

    private Sections() {}

    public static void write(SparseMatrix matrix, Encoder out) {
        SparseStorage a = SparseStorage.of(matrix);
        out.putName(a.symmetry());
        out.putArray(a.columnStarts());
        out.putArray(a.rowIndices());
        out.putArray(a.real());
        double[] imaginary = a.imaginary();
        out.putBoolean(imaginary != null);
        if (imaginary != null) {
            out.putArray(imaginary);
        }
    }

    public static SparseMatrix readMatrix(Decoder in) {
        Symmetry symmetry = in.getName(Symmetry.class);
        int[] starts = in.getIntArray();
        int[] rows = in.getIntArray();
        double[] real = in.getDoubleArray(rows.length);
        double[] imaginary = in.getBoolean() ? in.getDoubleArray(rows.length) : null;
        return valid(new SparseStorage(starts.length - 1, symmetry, starts, rows, real, imaginary)::seal);
    }

    /** Blames the file for an argument that is refused. */
    public static <T> T valid(Supplier<T> maker) {
        try {
            return maker.get();
        } catch (IllegalArgumentException refused) {
            throw Unreadable.damaged(refused.getMessage());
        }
    }

    public static void write(Numerics numerics, Encoder out) {
        out.putName(numerics.method());
        out.putName(numerics.ordering());
        int[] permutation = numerics.permutation();
        out.putBoolean(permutation != null);
        if (permutation != null) {
            out.putArray(permutation);
        }
        out.putName(numerics.precision());
        out.putDouble(numerics.lowRank());
        out.putName(numerics.matching());
        out.putDouble(numerics.pivotThreshold());
        out.putBoolean(numerics.staticPivoting());
        out.putDouble(numerics.givenTolerance());
        out.putBoolean(numerics.allowIllConditioned());
        out.putBoolean(numerics.shortLived());
        out.putName(numerics.engine());
        out.putBoolean(numerics.ignoreZeros());
        out.putBoolean(numerics.scaling());
        Numerics.Regularization regularization = numerics.regularization();
        out.putBoolean(regularization != null);
        if (regularization != null) {
            out.putArray(regularization.signs());
            out.putDouble(regularization.threshold());
            out.putDouble(regularization.replacement());
        }
    }

    private static Numerics.Regularization readRegularization(int order, Decoder in) {
        Numerics.Regularization read =
                new Numerics.Regularization(in.getIntArray(order), in.getDouble(), in.getDouble());
        require(
                Arrays.stream(read.signs()).allMatch(sign -> Math.abs(sign) == 1)
                        && read.threshold() >= 0
                        && read.replacement() > read.threshold()
                        && Double.isFinite(read.replacement()),
                "its regularization is impossible");
        return read;
    }

    public static Numerics readNumerics(int order, Decoder in) {
        return readNumerics(order, VERSION, in);
    }

    public static Numerics readNumerics(int order, int version, Decoder in) {
        Numerics read = new Numerics(
                in.getName(Numerics.Method.class),
                in.getName(Numerics.Ordering.class),
                in.getBoolean() ? in.getPermutation(order) : null,
                in.getName(Numerics.Precision.class),
                in.getDouble(),
                in.getName(Numerics.Matching.class),
                in.getDouble(),
                in.getBoolean(),
                in.getDouble(),
                in.getBoolean(),
                in.getBoolean(),
                version < 2 ? Numerics.Engine.AUTO : in.getName(Numerics.Engine.class),
                version >= 2 && in.getBoolean(),
                version < 2 || in.getBoolean(),
                version >= 2 && in.getBoolean() ? readRegularization(order, in) : null,
                Numerics.DEFAULT_FACTORIZATIONS,
                Integer.MAX_VALUE);
        require(
                read.lowRank() >= 0
                        && read.lowRank() < 1
                        && read.pivotThreshold() > 0
                        && read.pivotThreshold() <= 1
                        && read.givenTolerance() >= 0
                        && read.givenTolerance() < 1,
                "an option is out of range");
        require(
                read.permutation() == null || read.ordering() == Numerics.Ordering.NATURAL,
                "it has both an ordering and a permutation");
        require(
                (read.engine() != Numerics.Engine.COLUMN
                                || !(read.isSingle() || read.lowRank() > 0 || read.staticPivoting()))
                        && (read.regularization() == null
                                || (!read.staticPivoting()
                                        && (read.method() == Numerics.Method.AUTO
                                                || read.method() == Numerics.Method.LDLT))),
                "its options exclude each other");
        return read;
    }

    /** What the fall-backs have made of the first problem. */
    public static void write(Problem problem, Encoder out) {
        out.putName(problem.form());
        write(problem.approximation(), out);
        write(problem.remedy(), out);
    }

    public static void write(Approximation approximation, Encoder out) {
        out.putBoolean(approximation.mixed());
        out.putDouble(approximation.lowRank());
        out.putInt(approximation.attempt());
    }

    public static Approximation readApproximation(Decoder in) {
        return new Approximation(in.getBoolean(), in.getDouble(), in.getInt(0, 2, "the number of discarded factors"));
    }

    public static Remedy readRemedy(SparseMatrix a, Decoder in) {
        return new Remedy(
                in.getBoolean(),
                in.getBoolean() ? () -> MildScaling.of(a) : null,
                in.getDouble(),
                in.getBoolean(),
                in.getName(Remedy.Crowding.class));
    }

    public static void write(Remedy remedy, Encoder out) {
        out.putBoolean(remedy.delays());
        out.putBoolean(remedy.mildScaling() != null);
        out.putDouble(remedy.threshold());
        out.putBoolean(remedy.rook());
        out.putName(remedy.crowding());
    }

    public static Problem readProblem(Problem first, int version, Decoder in) {
        Form form = in.getName(Form.class);
        Approximation held = readApproximation(in);
        Problem problem = form != first.form() && first.form() == Form.POTRF ? first.indefinite() : first;
        require(
                form == problem.form()
                        && (first.approximation().mixed() || !held.mixed())
                        && held.lowRank() >= 0
                        && held.lowRank() <= first.approximation().lowRank(),
                "its factor does not suit its matrix and options");
        Remedy remedy = version < 2 ? Remedy.NONE : readRemedy(first.matrix(), in);
        require(
                remedy.threshold() >= 0
                        && remedy.threshold() <= 0.5
                        && (!remedy.rook() || (problem.isGeneral() && remedy.threshold() > 0)),
                "its factor has an impossible repair");
        return problem.with(held).with(remedy);
    }
}
