package dev.arak.solver.refine;

import dev.arak.solver.vectors.Column;
import dev.arak.solver.vectors.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * How a factor does, unrefined, on a system whose solution is known. The solution's entries are all near 1 in the
 * system's scaling, so that no column can hide behind another.
 *
 * @param backwardError the largest residual, with each row held against its own norm
 * @param forwardError the largest error of an entry
 */
public record Probe(double backwardError, double forwardError) {
    /** A factor that is tested at each step keeps its room for the next. */
    public static Probe of(LinearSystem system) {
        Room room = system.probing.take();
        room = room != null ? room : new Room(system);
        Probe probe = room.run();
        if (system.version > 0) {
            system.probing.keep(room);
        }
        return probe;
    }

    static final class Room {
        private final LinearSystem system;
        private final Residual sums;
        private final Vector known;
        private final Vector b;
        private final Vector x;
        private final Vector residual;

        private Room(LinearSystem system) {
            this.system = system;
            double[] units = system.unknownScales;
            system.admit(4, "the test of the factor");
            sums = system.operator.residuals(system.loops);
            known = Vector.zeros(units.length, system.complex, system.loops);
            SplittableRandom random = new SplittableRandom(0);
            for (int i = 0; i < units.length; i++) {
                double share = random.nextDouble(-0.5, 0.5);
                known.re[i] = units[i] * (share + Math.copySign(0.5, share));
            }
            b = known.zeros();
            x = known.zeros();
            residual = known.zeros();
        }

        /** It solves for minus the known vector, whose right-hand side is a residual with none. */
        private Probe run() {
            Arrays.fill(x.re, 0);
            Arrays.fill(x.im, 0);
            system.residual(sums, x.column, known, b);
            List<Column> solution = List.of(x.column);
            system.solve(List.of(b.column), () -> solution);
            system.residual(sums, b.column, x, residual);
            RowNorms norms = system.norms().rows;
            double[] units = system.unknownScales;
            double miss = 0;
            double size = 1;
            double error = 0;
            for (int i = 0; i < units.length; i++) {
                miss = raised(miss, residual.abs(i), norms.weighted(i));
                size = raised(size, x.abs(i), units[i]);
                x.re[i] += known.re[i];
                error = raised(error, x.abs(i), units[i]);
            }
            return new Probe(orInfinite(miss / size), orInfinite(error));
        }
    }

    /** The greater of a number and a quotient, which is seldom worth its division. */
    private static double raised(double most, double numerator, double denominator) {
        return numerator < most * denominator ? most : Math.max(most, numerator / denominator);
    }

    private static double orInfinite(double error) {
        return Double.isNaN(error) ? Double.POSITIVE_INFINITY : error;
    }
}
