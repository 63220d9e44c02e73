package dev.arak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.testmatrices.ModelProblem;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every number that a factorization gives, against a dense reference, on seeded traps with penalties and scalings mixed in. */
@SuppressWarnings("EnumOrdinal") // Rounds go through the constants in turn.
class TrustTest {
    private static final int ROUNDS = Integer.getInteger("arak.trust.rounds", 60);
    private static final double PENALTY = 1e30;

    /**
     * A sound matrix in disguise.
     *
     * @param units the size of each unknown in a typical solution
     * @param hidesUnits whether a penalty and scaled columns together leave no way to guess those without a right-hand side
     */
    @SuppressWarnings("ArrayRecordComponent")
    private record Case(
            SparseMatrix a,
            double[] units,
            double sign,
            double logAbs,
            double condition,
            int negative,
            boolean hidesUnits,
            String label) {
        DenseMatrix solution(Random random) {
            return DenseMatrix.of(
                    units.length,
                    1,
                    Arrays.stream(units)
                            .map(unit -> unit * random.nextDouble(1, 2))
                            .toArray());
        }

        double error(DenseMatrix found, DenseMatrix right) {
            return IntStream.range(0, units.length)
                    .mapToDouble(i -> Math.abs(found.real(i, 0) - right.real(i, 0)) / units[i])
                    .max()
                    .orElseThrow();
        }
    }

    private static Case disguise(Traps trap, Random random) {
        boolean symmetric = random.nextInt(3) == 0;
        double[][] a = trap.make(2 * random.nextInt(2, symmetric ? 30 : 50), random);
        a = symmetric ? Traps.augmented(a) : a;
        int n = a.length;
        double[][] reference = Traps.copy(a);
        // A penalty all but takes its unknown out; in an augmented matrix its twin must go too.
        int fixed = random.nextInt(symmetric ? n / 2 : n);
        List<Integer> penalized =
                random.nextInt(3) > 0 ? List.of() : symmetric ? List.of(fixed, fixed + n / 2) : List.of(fixed);
        for (int k : penalized) {
            for (int i = 0; i < n; i++) {
                reference[i][k] = 0;
                reference[k][i] = 0;
            }
            reference[k][k] = 1;
            a[k][k] += PENALTY;
        }
        double[] truth = Traps.eliminate(reference);
        int sides = random.nextInt(symmetric ? 2 : 4);
        double[] rows = scales(n, sides % 2 == 1, random);
        double[] columns = symmetric ? rows : scales(n, sides >= 2, random);
        double log = truth[1] + penalized.size() * Math.log(PENALTY);
        for (int i = 0; i < n; i++) {
            log += Math.log(rows[i] * columns[i]);
            for (int j = 0; j < n; j++) {
                a[i][j] *= rows[i] * columns[j];
            }
        }
        return new Case(
                Traps.sparse(a),
                Arrays.stream(columns).map(scale -> 1 / scale).toArray(),
                truth[0],
                log,
                truth[2] * n,
                symmetric ? (n - penalized.size()) / 2 : -1,
                !penalized.isEmpty() && columns[0] * columns[1] != 1,
                "order " + n + (symmetric ? ", augmented" : "") + ", penalties " + penalized + ", scaled sides "
                        + sides);
    }

    private static double[] scales(int n, boolean wild, Random random) {
        return random.ints(n, -40, 40)
                .mapToDouble(exponent -> wild ? Math.scalb(1.0, exponent) : 1)
                .toArray();
    }

    private static Options options(int kind) {
        Options.Builder options = Options.builder().cpuOnly();
        return (switch (kind) {
                    case 1 -> options.precision(Precision.MIXED);
                    case 2 -> options.staticPivoting(true);
                    case 3 -> options.ordering(Ordering.NATURAL).widestPanel(16);
                    default -> options;
                })
                .build();
    }

    @ParameterizedTest
    @EnumSource
    void aSoundMatrixIsNeverRefusedAndItsNumbersAreRight(Traps trap) {
        Set<Repair> repairs = new HashSet<>();
        List<String> wrong = new ArrayList<>();
        int tried = 0;
        for (int seed = 0; seed < ROUNDS; seed++) {
            Random random = new Random(1000L * seed + 7);
            random.nextLong();
            Case sound = disguise(trap, random);
            if (sound.condition() < 1e6) {
                tried++;
                try {
                    repairs.addAll(assertRight(sound, options(seed % 5), random));
                } catch (SolverException | AssertionError failure) {
                    wrong.add("seed " + seed + ", " + sound.label() + ": "
                            + failure.getMessage().replaceAll("\\s+", " "));
                }
            }
        }
        assertThat(wrong).isEmpty();
        assertThat(tried).isGreaterThan(ROUNDS / 2);
        assertThat(repairs)
                .containsAll(
                        switch (trap) {
                            case WILKINSON, SHOOTING -> Set.of(Repair.ROOK_PIVOTING);
                            case SCATTERED, MINOR -> Set.of();
                        });
    }

    private static Set<Repair> assertRight(Case sound, Options options, Random random) {
        Factorization f = Arak.analyze(sound.a(), options).factorize(sound.a());
        DenseMatrix x = sound.solution(random);
        DenseMatrix b = sound.a().multiply(x);
        if (!f.isApproximate() && !options.staticPivoting() && !sound.hidesUnits()) {
            assertThat(sound.error(f.solveUnchecked(b, Transpose.NONE), x))
                    .as("unchecked")
                    .isLessThan(1e-9 * sound.condition());
        }
        Solution solution = f.solve(b);
        assertThat(sound.error(solution.x(), x)).as("solution").isLessThan(1e-13 * sound.condition());
        assertThat(solution.componentwiseBackwardError()).isLessThanOrEqualTo(1e-14);
        assertThat(f.isIllConditioned()).as("ill-conditioned").isFalse();
        if (!f.isApproximate() && f.perturbedPivots() == 0) {
            Determinant determinant = f.determinant().orElseThrow();
            assertThat(determinant.phaseReal()).as("sign").isEqualTo(sound.sign());
            assertThat(determinant.logAbs()).as("determinant").isCloseTo(sound.logAbs(), within(1e-6));
            assertThat(f.inertia().map(Inertia::negative).orElse(-1))
                    .as("inertia")
                    .isEqualTo(sound.negative());
        }
        return f.repairs();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSingularMatrixIsNeverTakenForSound(boolean staticPivoting) {
        Random random = new Random(5);
        int warned = 0;
        for (int round = 0; round < ROUNDS; round++) {
            int n = 2 * random.nextInt(2, 20);
            double[][] a = Traps.values()[round % 4].make(n, random);
            Stream.of(a).forEach(row -> Arrays.setAll(row, j -> Math.rint(8 * row[j])));
            Arrays.setAll(a[random.nextInt(2, n)], j -> a[0][j] - 2 * a[1][j]);
            SparseMatrix singular = Traps.sparse(round % 3 == 0 ? Traps.augmented(a) : a);
            Options.Builder options = Options.builder().staticPivoting(staticPivoting);
            assertThatThrownBy(() -> Arak.analyze(singular, options.build()).factorize(singular))
                    .as("round %d", round)
                    .isInstanceOf(SingularMatrixException.class);
            try {
                assertThat(Arak.analyze(
                                        singular,
                                        options.allowIllConditioned(true).build())
                                .factorize(singular)
                                .isIllConditioned())
                        .as("round %d", round)
                        .isTrue();
                warned++;
            } catch (SingularMatrixException exactly) {
                assertThat(exactly).hasMessageContaining("has no pivot");
            }
        }
        assertThat(warned).isGreaterThan(staticPivoting ? ROUNDS / 2 : 0);
    }

    @Test
    void theErrorBoundHoldsAndIsNotFarOff() {
        Random random = new Random(9);
        for (int round = 0; round < 24; round++) {
            SparseMatrix a = Systems.random(Systems.Kind.values()[round % 5], 30, 0.1, round % 2 == 0, random);
            Transpose transpose = Transpose.values()[round % 3];
            Factorization f = Arak.analyze(a, options(round % 4)).factorize(a);
            DenseMatrix b = Systems.rightHandSides(30, 1, true);
            DenseMatrix x = f.solve(b, transpose).x();
            assertThat(f.forwardErrorBound(b, x, transpose)).isBetween(1e-16, 1e-14 * Systems.conditionNumber(a) * 30);
            double size = IntStream.range(0, 30)
                    .mapToDouble(i -> Math.hypot(x.real(i, 0), x.imaginary(i, 0)))
                    .max()
                    .orElseThrow();
            double[] spoilt = x.realColumn(0);
            spoilt[round] += 1e-6 * size;
            DenseMatrix off = DenseMatrix.of(
                    30,
                    1,
                    spoilt,
                    IntStream.range(0, 30).mapToDouble(i -> x.imaginary(i, 0)).toArray());
            assertThat(f.forwardErrorBound(b, off, transpose))
                    .isBetween(0.5e-6, 1e-6 * Systems.conditionNumber(a) * 30);
        }
    }

    @Test
    void anOldFactorSolvesBesideAPenaltyAndRefusesAGridThatHasSplit() {
        Random random = new Random(3);
        int n = 40;
        for (int outage = 1; outage < n; outage++) {
            double[][] a = new double[n][n];
            for (int i = 1; i < n; i++) {
                connect(a, i, random.nextInt(i), random.nextDouble(1, 100));
            }
            a[0][0] += outage % 2 == 0 ? PENALTY : 1;
            Factorization old = Arak.analyze(Traps.sparse(a)).factorize(Traps.sparse(a));
            int line = outage;
            int parent = IntStream.range(0, line)
                    .filter(j -> a[line][j] != 0)
                    .findAny()
                    .orElseThrow();
            double weight = -a[line][parent];
            connect(a, line, parent, -weight / 2);
            DenseMatrix x = DenseMatrix.of(n, 1, random.doubles(n, 1, 2).toArray());
            DenseMatrix b = Traps.sparse(a).multiply(x);
            assertThat(old.solveChanged(Traps.sparse(a), b).x().realColumn(0))
                    .containsExactly(x.realColumn(0), within(1e-9));
            connect(a, line, parent, -weight / 2);
            assertThatThrownBy(() -> old.solveChanged(Traps.sparse(a), b))
                    .isInstanceOf(InaccurateSolutionException.class);
        }
    }

    /** A square grid's Laplacian less its first row and one column. Its determinant counts the spanning trees, but for the sign. */
    static double[][] minor(int side, int column) {
        double[][] whole = new double[side * side][side * side];
        for (int i = 1; i < whole.length; i++) {
            if (i % side > 0) {
                connect(whole, i, i - 1, 1);
            }
            if (i >= side) {
                connect(whole, i, i - side, 1);
            }
        }
        return Stream.of(whole)
                .skip(1)
                .map(row -> IntStream.range(0, row.length)
                        .filter(j -> j != column)
                        .mapToDouble(j -> row[j])
                        .toArray())
                .toArray(double[][]::new);
    }

    @ParameterizedTest
    @CsvSource({"36, false, false", "48, false, true", "32, true, false", "32, true, true"})
    void aMatchingsScalingDoesNotSpoilTheDeterminant(int side, boolean augmented, boolean scaled) {
        SparseMatrix grounded = Traps.sparse(minor(side, 0));
        double trees = Arak.analyze(grounded)
                .factorize(grounded)
                .determinant()
                .orElseThrow()
                .logAbs();
        double[][] rows = minor(side, side * side - 1);
        double[] scales = scales(rows.length, scaled, new Random(side));
        Arrays.setAll(
                rows,
                i -> Arrays.stream(rows[i]).map(value -> value * scales[i]).toArray());
        SparseMatrix a = Traps.sparse(augmented ? Traps.augmented(rows) : rows);
        Factorization f = Arak.analyze(a).factorize(a);
        assertThat(f.repairs()).contains(Repair.MILDER_SCALING);
        assertThat(f.determinant().orElseThrow().phaseReal()).isEqualTo(-1);
        assertThat(f.determinant().orElseThrow().logAbs())
                .isCloseTo(
                        (augmented ? 2 : 1)
                                * (trees + Arrays.stream(scales).map(Math::log).sum()),
                        within(1e-7));
        assertThat(f.conditionEstimate()).isLessThan(1e8);
    }

    @ParameterizedTest
    @CsvSource({"MIXED, 0", "DOUBLE, 1e-4"})
    void aSolutionWithLongTailsCostsNoTighterFactor(Precision precision, double lowRank) {
        SparseMatrix a = ModelProblem.LAP3D.generate(18);
        Factorization f = Arak.analyze(
                        a,
                        Options.builder()
                                .ordering(Ordering.NESTED_DISSECTION)
                                .precision(precision)
                                .lowRank(lowRank)
                                .build())
                .factorize(a);
        double[] bump = IntStream.range(0, a.rows())
                .mapToDouble(i -> Math.exp(-Math.pow(i / 300.0, 2)))
                .toArray();
        assertThat(f.solve(a.multiply(DenseMatrix.of(a.rows(), 1, bump))).refinementSteps())
                .isPositive();
        assertThat(f.isApproximate()).isTrue();
        assertThat(f.discardedFactors()).isZero();
    }

    private static void connect(double[][] a, int i, int j, double weight) {
        a[i][i] += weight;
        a[j][j] += weight;
        a[i][j] -= weight;
        a[j][i] -= weight;
    }

    @Test
    void aHugeUnknownDoesNotExcuseASmallOne() {
        SparseMatrix old = Systems.of(new double[][] {{1, 0}, {0, 2}});
        DenseMatrix x = Arak.analyze(old)
                .factorize(old)
                .solveChanged(Systems.of(new double[][] {{1, 0}, {0, 7}}), DenseMatrix.of(2, 1, new double[] {1e30, 1}))
                .x();
        assertThat(x.real(1, 0)).isCloseTo(1.0 / 7, within(1e-15));
    }

    @ParameterizedTest
    @EnumSource
    void aSchurComplementIsRightBesideAPenalty(Traps trap) {
        Random random = new Random(11);
        for (int round = 0; round < 12; round++) {
            int n = 2 * random.nextInt(10, 40);
            double[][] interior = trap.make(n, random);
            double[][] a = new double[n + 2][n + 2];
            for (int i = 0; i < n; i++) {
                System.arraycopy(interior[i], 0, a[i], 0, n);
                a[i][n] = random.nextDouble(-1, 1);
                a[n][i] = random.nextDouble(-1, 1);
            }
            double[] whole = Traps.eliminate(Stream.of(a)
                    .limit(n + 1)
                    .map(row -> Arrays.copyOf(row, n + 1))
                    .toArray(double[][]::new));
            double[] part = Traps.eliminate(interior);
            a[n + 1][n + 1] = PENALTY;
            a[n + 1][0] = 1;
            SparseMatrix sparse = Traps.sparse(a);
            double right = whole[0] * part[0] * Math.exp(whole[1] - part[1]);
            assertThat(Arak.analyzeSchur(sparse, new int[] {n}, options(new int[] {0, 2, 3}[round % 3]))
                            .factorize(sparse)
                            .matrix()
                            .real(0, 0))
                    .as("round %d", round)
                    .isCloseTo(right, within(1e-7 * (1 + Math.abs(right))));
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-140, 1, 1e125})
    void aBorderMayHaveAnySize(double size) {
        SparseMatrix a = Systems.of(new double[][] {{-1, size}, {size, size * size}});
        assertThat(Arak.analyzeSchur(a, new int[] {1}, Options.defaults())
                                .factorize(a)
                                .matrix()
                                .real(0, 0)
                        / size
                        / size)
                .isCloseTo(2, within(1e-14));
    }

    @ParameterizedTest
    @EnumSource(names = {"SUPERNODAL", "COLUMN"})
    void growthUnderTheDefaultThresholdIsRepairedByAStricterOne(Engine engine) {
        int n = 14;
        double[][] rows = new double[n][n];
        for (int i = 0; i < n; i++) {
            Arrays.fill(rows[i], 0, i, -1);
            rows[i][i] = 0.09;
            rows[i][n - 1] = 1 + 0.1 * Math.sin(i);
            rows[i][n - 2] = Math.cos(i);
        }
        SparseMatrix a = Traps.sparse(rows);
        Options options = Options.builder()
                .widestPanel(1)
                .engine(engine)
                .ordering(Ordering.NATURAL)
                .scaling(false)
                .matching(Matching.OFF)
                .build();
        Factorization f = Arak.analyze(a, options).factorize(a);
        assertThat(f.repairs()).containsExactly(Repair.STRICTER_THRESHOLD);
        assertThat(f.determinant().orElseThrow().logAbs()).isCloseTo(Traps.eliminate(rows)[1], within(1e-11));
    }

    /** Each block's second pivot is replaced by one that is 10 to 10⁴ times as large, which refinement cannot mend. */
    @Test
    void staticPivotingThatCannotBeRefinedIsRepairedByDelays() throws IOException {
        SparseMatrix.Builder blocks = SparseMatrix.builder(400, Symmetry.SYMMETRIC);
        for (int i = 0; i < 400; i += 2) {
            blocks.add(i, i, 1).add(i + 1, i, 1).add(i + 1, i + 1, 1 - Math.pow(10, -9 - i / 133.0));
        }
        SparseMatrix a = blocks.build();
        Options options = Options.builder().staticPivoting(true).build();
        Factorization f = Arak.analyze(a, options).factorize(a);
        DenseMatrix b = Systems.rightHandSides(a.rows(), 1, false);
        assertThat(Systems.backwardError(a, f.solve(b).x(), b)).isLessThan(1e-14);
        assertThat(f.repairs()).containsExactly(Repair.DELAYED_PIVOTS);
        assertThat(f.perturbedPivots()).isZero();
        assertThat(f.inertia()).contains(new Inertia(200, 200));
        assertThat(StoredBytes.load(StoredBytes.of(f)).repairs()).containsExactly(Repair.DELAYED_PIVOTS);
    }

    @ParameterizedTest
    @EnumSource(names = {"HERMITIAN", "SYMMETRIC"})
    void aSoundComplexMatrixHasPivotsUnderTheStrictestThreshold(Systems.Kind kind) {
        Random random = new Random(1);
        Options options = Options.builder()
                .engine(Engine.SUPERNODAL)
                .pivotThreshold(0.5)
                .method(Method.LDLT)
                .build();
        for (int round = 0; round < 1000; round++) {
            SparseMatrix a = Systems.times(
                    Systems.random(kind, 3 + round % 9, 1, true, random), (i, j) -> random.nextGaussian());
            assertThat(Arak.analyze(a, options).factorize(a).repairs()).isEmpty();
        }
    }

    @Test
    void aRepairIsStoredAndALoopPaysOnceForTheScaling() throws IOException {
        SparseMatrix a = Traps.sparse(minor(32, 1023));
        int[] factors = {0};
        Analysis analysis = Arak.analyze(
                a,
                Options.builder()
                        .progress(share -> factors[0] += share == 1 ? 1 : 0)
                        .build());
        byte[] first = StoredBytes.of(analysis.factorize(a));
        factors[0] = 0;
        assertThat(StoredBytes.of(analysis.factorize(a))).isEqualTo(first);
        assertThat(factors).containsExactly(1);
        assertThat(StoredBytes.load(first).repairs()).containsExactly(Repair.MILDER_SCALING);
    }
}
