package dev.arak.solver.supernodal.ranks;

import dev.arak.kernels.Form;
import dev.arak.kernels.NumberType;
import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.engine.Attempt;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.scaling.Scaling;
import dev.arak.solver.sections.Sections;

/** An attempt on its way to another rank. */
final class AttemptCodec {
    private AttemptCodec() {}

    static void write(Attempt attempt, Encoder out) {
        Problem problem = attempt.problem();
        Sections.write(problem.matrix(), out);
        out.putName(problem.form());
        out.putBoolean(problem.type().single());
        Sections.write(problem.approximation(), out);
        Sections.write(problem.remedy(), out);
        attempt.scaling().write(!problem.isGeneral(), out);
        Sections.write(attempt.numerics(), out);
    }

    static Attempt read(Decoder in) {
        SparseMatrix a = Sections.readMatrix(in);
        Problem problem = new Problem(
                a,
                in.getName(Form.class),
                new NumberType(in.getBoolean(), a.isComplex()),
                Sections.readApproximation(in),
                Sections.readRemedy(a, in));
        return new Attempt(
                problem, Scaling.read(a.rows(), !problem.isGeneral(), in), Sections.readNumerics(a.rows(), in));
    }
}
