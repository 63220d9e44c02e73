package dev.arak.solver.io;

import static dev.arak.kernels.bytes.Decoder.require;

import dev.arak.Engine;
import dev.arak.Matching;
import dev.arak.Method;
import dev.arak.Options;
import dev.arak.Ordering;
import dev.arak.Precision;
import dev.arak.kernels.Form;
import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.matrix.access.SparseStorage;
import dev.arak.solver.driver.Strategy;
import dev.arak.solver.engine.InternalOptions;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Regularization;
import java.util.function.Supplier;

/** The parts of a stored file that are the same for every engine, each with its writer and its reader. Ranks use them too. */
public final class Sections {
    /** Of the format of stored files. */
    public static final int VERSION = 2;

    static final String UNSUITED = "its factor does not suit its matrix and options";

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

    /** Writes the choices that decide the numbers. */
    public static void write(Options options, Encoder out) {
        out.putName(options.method());
        out.putName(options.ordering());
        out.putBoolean(options.permutation().isPresent());
        options.permutation().ifPresent(out::putArray);
        out.putName(options.precision());
        out.putDouble(options.lowRank());
        out.putName(options.matching());
        out.putDouble(options.pivotThreshold());
        out.putBoolean(options.staticPivoting());
        out.putDouble(InternalOptions.of(options).givenTolerance());
        out.putBoolean(options.allowIllConditioned());
        out.putBoolean(options.shortLived());
        out.putName(options.engine());
        out.putBoolean(options.ignoreZeros());
        out.putBoolean(options.scaling());
        Regularization regularization = InternalOptions.of(options).regularization();
        out.putBoolean(regularization != null);
        if (regularization != null) {
            out.putArray(regularization.signs());
            out.putDouble(regularization.threshold());
            out.putDouble(regularization.replacement());
        }
    }

    /** The builder refuses what is out of range, and options that exclude each other. */
    public static Options readOptions(int order, int version, Decoder in) {
        return valid(() -> {
            Options.Builder options = Options.builder().method(in.getName(Method.class));
            Ordering ordering = in.getName(Ordering.class);
            options.ordering(ordering);
            if (in.getBoolean()) {
                require(ordering == Ordering.NATURAL, "it has both an ordering and a permutation");
                options.permutation(in.getPermutation(order));
            }
            options.precision(in.getName(Precision.class))
                    .lowRank(in.getDouble())
                    .matching(in.getName(Matching.class))
                    .pivotThreshold(in.getDouble())
                    .staticPivoting(in.getBoolean());
            double tolerance = in.getDouble();
            if (tolerance != 0) {
                options.tolerance(tolerance);
            }
            options.allowIllConditioned(in.getBoolean()).shortLived(in.getBoolean());
            if (version >= 2) {
                options.engine(in.getName(Engine.class))
                        .ignoreZeros(in.getBoolean())
                        .scaling(in.getBoolean());
                if (in.getBoolean()) {
                    options.regularization(in.getIntArray(order), in.getDouble(), in.getDouble());
                }
            }
            return options.build();
        });
    }

    /** Writes a factor's form, and how its strategy departs from the options. */
    static void write(Form form, Strategy strategy, Options options, Encoder out) {
        out.putName(form);
        out.putBoolean(strategy.precision() == Precision.MIXED);
        out.putDouble(strategy.lowRank());
        out.putInt(strategy.discarded());
        out.putBoolean(options.staticPivoting() && !strategy.perturbs());
        out.putBoolean(strategy.mild());
        out.putDouble(strategy.rook() || strategy.threshold() > options.pivotThreshold() ? strategy.threshold() : 0);
        out.putBoolean(strategy.rook());
        out.putName(strategy.fill());
    }

    /** Reads what follows the form. */
    static Strategy readStrategy(Form form, Options options, int version, Decoder in) {
        boolean mixed = in.getBoolean();
        double lowRank = in.getDouble();
        int discarded = in.getInt(0, 2, "the number of discarded factors");
        boolean askedMixed = options.precision() == Precision.MIXED;
        require((askedMixed || !mixed) && lowRank >= 0 && lowRank <= options.lowRank(), UNSUITED);
        boolean repairs = version >= 2;
        boolean delays = repairs && in.getBoolean();
        boolean mild = repairs && in.getBoolean();
        double threshold = repairs ? in.getDouble() : 0;
        boolean rook = repairs && in.getBoolean();
        require(
                threshold >= 0 && threshold <= 0.5 && (!rook || (form == Form.GETRF && threshold > 0)),
                "its factor has an impossible repair");
        return new Strategy(
                Problem.methodOf(form),
                askedMixed && !mixed ? Precision.DOUBLE : options.precision(),
                lowRank,
                discarded,
                mild,
                options.staticPivoting() && !delays,
                rook ? threshold : Math.max(threshold, options.pivotThreshold()),
                rook,
                repairs ? in.getName(Strategy.Fill.class) : Strategy.Fill.WATCHED);
    }

    /**
     * The matrix as a stored factor takes it. The form may have been chosen for earlier values, so it need not be the first that
     * these call for: they may have turned symmetric under LU, or real under a complex symmetric form.
     */
    static Problem problem(SparseMatrix a, Form form, Strategy strategy) {
        SparseMatrix taken = form == Form.GETRF
                ? a.expanded()
                : form.conjugates() ? Problem.hermitianIfReal(a.compacted()) : a.compacted();
        Problem problem = Problem.of(taken, strategy.method(), strategy.precision(), strategy.lowRank());
        boolean symmetric = taken.symmetry() == Symmetry.SYMMETRIC || taken.symmetry() == Symmetry.HERMITIAN;
        require(problem.form() == form && symmetric != problem.isGeneral(), UNSUITED);
        return problem;
    }
}
