package dev.arak.ordering.matching;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.arak.ordering.Graphs;
import dev.arak.ordering.support.Cancellation;
import dev.arak.threads.Workers;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.statistics.Statistics;
import org.junit.jupiter.api.Test;

class WeightedMatchingTest {
    /** In the brute-force search a zero costs this much, more than any choice of nonzeros can make up. */
    private static final double LOG_OF_ZERO = -1e5;

    enum Values {
        TIED,
        SPREAD,
        EXTREME
    }

    @Property(seed = "12", tries = 600)
    void theMatchingIsAsGoodAsBruteForce(@ForAll @IntRange(max = 7) int n, @ForAll Values values, @ForAll long seed) {
        Random random = new Random(seed);
        double[][] matrix = randomMatrix(n, 0.2 + 0.7 * random.nextDouble(), values, random);
        WeightedMatching matching = match(matrix);
        double best = bestLogProduct(matrix, 0, 0);
        double found = IntStream.range(0, n)
                .mapToDouble(column -> log(matrix[matching.rowOfColumn()[column]][column]))
                .sum();
        boolean singular = best < LOG_OF_ZERO / 2;
        Statistics.collect(singular);
        Statistics.coverage(coverage -> {
            coverage.check(true).count(count -> count > 50);
            coverage.check(false).count(count -> count > 50);
        });
        assertThat(found).isCloseTo(best, within(singular ? -LOG_OF_ZERO / 2 : 1e-9));
        assertThat(matching.unmatchedColumn() >= 0).isEqualTo(singular);
        if (singular) {
            int column = matching.unmatchedColumn();
            assertThat(matrix[matching.rowOfColumn()[column]][column]).isZero();
        }
        assertScaled(matrix, matching);
    }

    /** Large sparse matrices have many dead ends, which lead into each other. */
    @Property(seed = "13", tries = 100)
    void theScalingHoldsOnLargerMatrices(
            @ForAll @IntRange(min = 1, max = 8) int perColumn, @ForAll Values values, @ForAll long seed) {
        double[][] matrix = randomMatrix(120, perColumn / 120.0, values, new Random(seed));
        assertScaled(matrix, match(matrix));
    }

    @Property(seed = "16", tries = 12)
    void sweepsKeepTheDualsFeasibleAndTheMatchingTight(@ForAll Values values, @ForAll long seed) {
        int n = 5000;
        Random random = new Random(seed);
        int[] starts = IntStream.rangeClosed(0, n).map(column -> 4 * column).toArray();
        // One entry in each quarter of a column; some rows stay empty, so there are dead ends too.
        int[] rows = IntStream.range(0, 4 * n)
                .map(p -> p % 4 * (n / 4) + random.nextInt(n / 4))
                .toArray();
        double[] magnitudes = IntStream.range(0, 4 * n)
                .mapToDouble(p -> randomValue(values, random))
                .toArray();
        Cancellation cancellation = new Cancellation();
        Assignment assignment = new Assignment(n, starts, rows, p -> magnitudes[p], Workers.ONE);
        ShortestPaths paths = new ShortestPaths(assignment, cancellation);
        paths.augmentAll();
        assignment.tightenUnmatched();

        assertThat(paths.sweeps()).isPositive();
        assertThat(IntStream.range(0, 4 * n)).allMatch(p -> {
            double slack = assignment.slack(p, p / 4);
            return slack > -1e-8 && (assignment.rowOf[p / 4] != rows[p] || slack < 1e-8);
        });
    }

    @Property(seed = "14", tries = 300)
    void theDiagonalWinsTies(@ForAll @IntRange(min = 1, max = 6) int n, @ForAll long seed) {
        // Scaling rows and columns hides the ties from the greedy start, and changes no matching's rank.
        Random random = new Random(seed);
        int[] exponents = random.ints(2L * n, -3, 4).toArray();
        double[][] matrix = new double[n][n];
        for (int row = 0; row < n; row++) {
            for (int column = 0; column < n; column++) {
                boolean present = row == column || random.nextBoolean();
                matrix[row][column] = present ? Math.scalb(1.0, exponents[row] + exponents[n + column]) : 0;
            }
        }
        assertThat(match(matrix).rowOfColumn()).isSorted();
    }

    @Property(seed = "15", tries = 200)
    void pairsAreMutualAndJoinedByAnEntry(@ForAll @IntRange(max = 30) int n, @ForAll Values values, @ForAll long seed) {
        double[][] matrix = randomMatrix(n, 0.15, values, new Random(seed));
        for (int row = 0; row < n; row++) {
            for (int column = 0; column < row; column++) {
                matrix[row][column] = matrix[column][row];
            }
        }
        int[] partner = match(matrix).symmetricPairs();
        assertThat(IntStream.range(0, n))
                .allMatch(v -> partner[partner[v]] == v && (partner[v] == v || matrix[v][partner[v]] > 0));
    }

    @Test
    void anOddCycleLeavesOutItsBestDiagonal() {
        double[][] triangle = {{0.1, 1, 1}, {1, 0.5, 1}, {1, 1, 0}};
        assertThat(match(triangle).symmetricPairs()).containsExactly(2, 1, 0);
    }

    @Test
    void aLargeDeadEndIsSearchedOnce() {
        // The first half is a bidiagonal block, and each other column has one entry, in the block's first row.
        int half = 100_000;
        int[] starts = IntStream.rangeClosed(0, 2 * half)
                .map(column -> column + Math.min(column, half))
                .toArray();
        int[] rows = IntStream.range(0, 3 * half)
                .map(p -> p < 2 * half ? (p + 1) / 2 % half : 0)
                .toArray();
        assertThat(WeightedMatching.of(2 * half, starts, rows, p -> 1, Workers.ONE)
                        .unmatchedColumn())
                .isEqualTo(half);
    }

    @Test
    void aRowOutsideTheMatrixIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> WeightedMatching.of(1, new int[] {0, 1}, new int[] {1}, p -> 1, Workers.ONE));
    }

    @Test
    void anInterruptCancelsAndStaysSet() {
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> match(new double[][] {{1}})).isInstanceOf(CancellationException.class);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    private static double[][] randomMatrix(int n, double density, Values values, Random random) {
        double[][] matrix = new double[n][n];
        for (double[] row : matrix) {
            Arrays.setAll(row, column -> random.nextDouble() < density ? randomValue(values, random) : 0);
        }
        return matrix;
    }

    private static double randomValue(Values values, Random random) {
        return switch (values) {
            case TIED -> 1 + random.nextInt(2);
            case SPREAD -> Math.exp(3 * random.nextGaussian());
            case EXTREME -> Math.scalb(1.0, random.nextInt(-1074, 1024));
        };
    }

    /** Stores every entry, the zeros too. */
    private static WeightedMatching match(double[][] matrix) {
        int n = matrix.length;
        return WeightedMatching.of(
                n,
                IntStream.rangeClosed(0, n).map(column -> column * n).toArray(),
                IntStream.range(0, n * n).map(p -> p % n).toArray(),
                p -> matrix[p % n][p / n],
                Workers.ONE);
    }

    private static double log(double magnitude) {
        return magnitude == 0 ? LOG_OF_ZERO : Math.log(magnitude);
    }

    private static double bestLogProduct(double[][] matrix, int column, int usedRows) {
        double best = column == matrix.length ? 0 : Double.NEGATIVE_INFINITY;
        for (int row = 0; row < matrix.length; row++) {
            if ((usedRows & (1 << row)) == 0) {
                double rest = bestLogProduct(matrix, column + 1, usedRows | (1 << row));
                best = Math.max(best, log(matrix[row][column]) + rest);
            }
        }
        return best;
    }

    private static void assertScaled(double[][] matrix, WeightedMatching matching) {
        int n = matrix.length;
        assertThat(Graphs.isPermutation(matching.rowOfColumn(), n)).isTrue();
        assertThat(Arrays.stream(matching.logRowScale())).allMatch(Double::isFinite);
        assertThat(Arrays.stream(matching.logColumnScale())).allMatch(Double::isFinite);
        for (int column = 0; column < n; column++) {
            for (int row = 0; row < n; row++) {
                if (matrix[row][column] > 0) {
                    double scaled =
                            log(matrix[row][column]) + matching.logRowScale()[row] + matching.logColumnScale()[column];
                    boolean matched = matching.rowOfColumn()[column] == row;
                    assertThat(matched ? Math.abs(scaled) : scaled).isLessThan(1e-9);
                }
            }
        }
    }
}
