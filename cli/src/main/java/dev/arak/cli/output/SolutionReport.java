package dev.arak.cli.output;

import dev.arak.Solution;
import dev.arak.Transpose;
import dev.arak.matrix.DenseMatrix;

/** Reports how long a solve took, and how accurate its answer is. */
public final class SolutionReport {
    private SolutionReport() {}

    public static void describe(
            Solution solution, Transpose transpose, double solveSeconds, double refineSeconds, Report report) {
        report.put("transpose", Labels.of(transpose));
        report.put("refine_seconds", refineSeconds);
        report.put("refinement_steps", solution.refinementSteps());
        report.put("backward_error", solution.backwardError());
        report.put("componentwise_backward_error", solution.componentwiseBackwardError());
        String system = switch (transpose) {
            case NONE -> "";
            case PLAIN -> " with the transpose";
            case CONJUGATE -> " with the conjugate transpose";
        };
        // The refinement's time is a difference of two measurements, and may drown in their noise.
        String refinement = solution.refinementSteps() == 0
                ? "no refinement needed"
                : Units.count(solution.refinementSteps(), "step") + " of refinement"
                        + (refineSeconds > 0 ? " in " + Units.seconds(refineSeconds) : "");
        report.line("solve", "%s%s; %s", Units.seconds(solveSeconds), system, refinement);
        report.line(
                "backward error",
                "%.1e, and %.1e row by row",
                solution.backwardError(),
                solution.componentwiseBackwardError());
    }

    public static void compareWithOnes(DenseMatrix x, Report report) {
        double error = 0;
        for (int row = 0; row < x.rows(); row++) {
            error = Math.max(error, Math.hypot(x.real(row, 0) - 1, x.imaginary(row, 0)));
        }
        report.put("forward_error", error);
        report.line("forward error", "%.1e against all ones", error);
    }
}
