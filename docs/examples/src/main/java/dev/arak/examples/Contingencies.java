package dev.arak.examples;

import dev.arak.Arak;
import dev.arak.Factorization;
import dev.arak.SingularMatrixException;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The loss of each line of a power grid in turn, in the direct-current model, with one factorization. The grid is a ring with chords, and one spur. */
public final class Contingencies {
    private static final int BUSES = 200;

    private record Line(int from, int to, double susceptance) {
        SparseMatrix incidence(double weight) {
            return SparseMatrix.builder(BUSES, 1)
                    .add(from, 0, weight)
                    .add(to, 0, -weight)
                    .build();
        }

        double flow(DenseMatrix angles) {
            return susceptance * (angles.real(from, 0) - angles.real(to, 0));
        }
    }

    private Contingencies() {}

    public static void main(String[] args) {
        List<Line> lines = new ArrayList<>();
        IntStream.range(0, BUSES - 1).forEach(bus -> lines.add(new Line(bus, (bus + 1) % (BUSES - 1), 10 + bus % 7)));
        IntStream.range(0, 15).forEach(chord -> lines.add(new Line(11 * chord, 11 * chord + 30, 4)));
        Line spur = new Line(50, BUSES - 1, 3);
        lines.add(spur);
        // Bus 0 is tied to the reference, and takes up the balance.
        SparseMatrix.Builder builder =
                SparseMatrix.builder(BUSES, Symmetry.SYMMETRIC).add(0, 0, 100);
        lines.forEach(line -> builder.add(line.from, line.from, line.susceptance)
                .add(line.to, line.to, line.susceptance)
                .add(line.to, line.from, -line.susceptance));
        SparseMatrix grid = builder.build();
        DenseMatrix injections = DenseMatrix.of(
                BUSES, 1, IntStream.range(0, BUSES).mapToDouble(Math::sin).toArray());

        List<Line> critical = new ArrayList<>();
        double worst = 0;
        try (Factorization f = Arak.analyze(grid).factorize(grid)) {
            for (Line lost : lines) {
                try {
                    DenseMatrix angles = f.plus(lost.incidence(-lost.susceptance), lost.incidence(1))
                            .solve(injections)
                            .x();
                    worst = Math.max(
                            worst,
                            lines.stream()
                                    .filter(line -> !line.equals(lost))
                                    .mapToDouble(line -> Math.abs(line.flow(angles)))
                                    .max()
                                    .orElseThrow());
                } catch (SingularMatrixException island) {
                    critical.add(lost);
                }
            }
        }
        System.out.printf(
                "the largest flow after an outage is %.3f, and %d outage makes an island%n", worst, critical.size());
        if (!critical.equals(List.of(spur))) {
            throw new AssertionError("only the spur should make an island, not " + critical);
        }
    }
}
