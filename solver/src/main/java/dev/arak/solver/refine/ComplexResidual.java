package dev.arak.solver.refine;

import dev.arak.matrix.Symmetry;
import dev.arak.matrix.access.SparseStorage;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.vectors.Vector;
import java.util.Objects;

/** The residual of a complex matrix, one plane at a time. */
final class ComplexResidual extends Residual {
    private final double[] imaginary;
    private final int mirrorSign;

    ComplexResidual(Operator operator, Loops loops) {
        super(operator, loops);
        imaginary = Objects.requireNonNull(SparseStorage.of(operator.a()).imaginary());
        mirrorSign = operator.a().symmetry() == Symmetry.HERMITIAN ? -1 : 1;
    }

    @Override
    void subtractColumns(
            int fromColumn,
            int toColumn,
            int from,
            int to,
            double[] first,
            double[] second,
            int sign,
            RowNorms summed) {
        for (int column = fromColumn; column < toColumn; column++) {
            for (int entry = reach(column, from), end = direct ? reach(column, to) : 0; entry < end; entry++) {
                take(tallies, rows[entry], real[entry] * first[column] + imaginary[entry] * (sign * second[column]));
                if (summed.isWanted()) {
                    summed.add(rows[entry], Vector.modulus(real[entry], imaginary[entry]), column);
                }
            }
            if (mirrored && column >= from) {
                subtractMirrored(column, first, second, mirrorSign * sign, summed);
            }
        }
    }

    private void subtractMirrored(int column, double[] first, double[] second, double sign, RowNorms summed) {
        double sum = tallies[TALLY * column];
        double lost = tallies[TALLY * column + LOST];
        double size = tallies[TALLY * column + SIZE];
        for (int entry = firstMirrored(column); entry < starts[column + 1]; entry++) {
            double term = real[entry] * first[rows[entry]] + imaginary[entry] * (sign * second[rows[entry]]);
            double next = sum - term;
            lost += roundingError(sum, term, next);
            sum = next;
            size += Math.abs(term);
            if (summed.isWanted()) {
                summed.add(/* row= */ column, Vector.modulus(real[entry], imaginary[entry]), /* column= */ rows[entry]);
            }
        }
        tallies[TALLY * column] = sum;
        tallies[TALLY * column + LOST] = lost;
        tallies[TALLY * column + SIZE] = size;
    }
}
