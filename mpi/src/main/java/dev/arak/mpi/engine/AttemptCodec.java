package dev.arak.mpi.engine;

import dev.arak.kernels.Form;
import dev.arak.kernels.NumberType;
import dev.arak.kernels.Pivoting;
import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.engine.Attempt;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.io.Sections;
import dev.arak.solver.scaling.Scaling;

/** An attempt on its way to another rank. */
final class AttemptCodec {
    private AttemptCodec() {}

    static void write(Attempt attempt, Encoder out) {
        Problem problem = attempt.problem();
        Sections.write(problem.matrix(), out);
        out.putName(problem.form());
        out.putBoolean(problem.type().single());
        out.putBoolean(problem.mixed());
        out.putDouble(problem.lowRank());
        attempt.scaling().write(!problem.isGeneral(), out);
        out.putDouble(attempt.rule().threshold());
        out.putDouble(attempt.rule().floor());
        out.putBoolean(attempt.rule().rook());
        out.putBoolean(attempt.limitsFill());
    }

    static Attempt read(Decoder in) {
        SparseMatrix a = Sections.readMatrix(in);
        Problem problem = new Problem(
                a,
                in.getName(Form.class),
                new NumberType(in.getBoolean(), a.isComplex()),
                in.getBoolean(),
                in.getDouble());
        return new Attempt(
                problem,
                Scaling.read(a.rows(), !problem.isGeneral(), in),
                new Pivoting(in.getDouble(), in.getDouble(), in.getBoolean(), Integer.MAX_VALUE, null),
                in.getBoolean(),
                null);
    }
}
