package dev.arak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.arak.Systems.Kind;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.statistics.Statistics;
import org.ejml.data.Complex_F64;
import org.ejml.dense.row.CommonOps_ZDRM;
import org.ejml.simple.SimpleMatrix;

/** Random sparse systems by columns and in tiny panels, where most pivots have to wait, against EJML. */
class SolverProperties {
    @Property(tries = 900, seed = "1")
    void agreesWithTheDenseOracle(
            @ForAll Kind kind,
            @ForAll boolean complex,
            @ForAll @IntRange(min = 1, max = 70) int order,
            @ForAll @IntRange(min = 1, max = 9) int panel,
            @ForAll Ordering ordering,
            @ForAll Matching matching,
            @ForAll Transpose transpose,
            @ForAll Engine engine,
            @ForAll long seed) {
        Random random = new Random(seed);
        SparseMatrix a = Systems.random(kind, order, 3.0 / order, complex, random);
        Options options = Options.builder()
                .method(kind.method)
                .ordering(ordering)
                .matching(matching)
                .widestPanel(panel)
                .engine(engine == Engine.AUTO ? Engine.SUPERNODAL : engine)
                .pivotThreshold(random.nextBoolean() ? 0.5 : 0.01)
                .build();
        try (Factorization f = Arak.analyze(a, options).factorize(a)) {
            DenseMatrix b = Systems.rightHandSides(order, 1 + random.nextInt(40), random.nextBoolean());

            Solution solution = f.solve(b, transpose);
            assertThat(Systems.backwardError(Systems.transposed(a, transpose), solution.x(), b))
                    .isLessThan(1e-14);
            assertThat(solution.refinementSteps()).isLessThanOrEqualTo(2);

            Complex_F64 expected = CommonOps_ZDRM.det(Systems.dense(a.toDense()));
            double abs = Math.hypot(expected.real, expected.imaginary);
            Determinant determinant = f.determinant().orElseThrow();
            assertThat(determinant.logAbs()).isCloseTo(Math.log(abs), within(1e-8));
            assertThat(determinant.phaseReal()).isCloseTo(expected.real / abs, within(1e-8));
            assertThat(determinant.phaseImaginary()).isCloseTo(expected.imaginary / abs, within(1e-8));
            f.inertia()
                    .ifPresent(inertia -> assertThat(inertia.negative()).isEqualTo(negativeEigenvalues(a.toDense())));
            Statistics.label("delays")
                    .collect(f.statistics().delayedPivots() > 0)
                    .coverage(c -> c.check(true).count(count -> count > 120));
            Statistics.label("inertia")
                    .collect(f.inertia().isPresent())
                    .coverage(c -> c.check(true).percentage(p -> p > 30));
        }
    }

    /** The real matrix [Re -Im; Im Re] has each eigenvalue twice. */
    private static int negativeEigenvalues(DenseMatrix a) {
        int n = a.rows();
        SimpleMatrix real = new SimpleMatrix(2 * n, 2 * n);
        for (int i = 0; i < 2 * n; i++) {
            for (int j = 0; j < 2 * n; j++) {
                real.set(
                        i,
                        j,
                        i / n == j / n ? a.real(i % n, j % n) : Integer.signum(i - j) * a.imaginary(i % n, j % n));
            }
        }
        return (int) real.eig().getEigenvalues().stream()
                        .filter(value -> value.real < 0)
                        .count()
                / 2;
    }

    @Property(tries = 400, seed = "2")
    void newValuesOfAnyScaleAreSolvedOnTheOldAnalysis(
            @ForAll Kind kind,
            @ForAll boolean complex,
            @ForAll @IntRange(min = 2, max = 60) int order,
            @ForAll Engine engine,
            @ForAll long seed) {
        Random random = new Random(seed);
        SparseMatrix first = Systems.random(kind, order, 3.0 / order, complex, random);
        Analysis analysis = Arak.analyze(
                Systems.times(first, (i, j) -> seed % 2 == 0 ? 1 : 0),
                Options.builder().widestPanel(4).engine(engine).build());
        double[] rows = random.doubles(order, -60, 60).map(e -> Math.pow(10, e)).toArray();
        double[] columns = kind == Kind.GENERAL
                ? random.doubles(order, -60, 60).map(e -> Math.pow(10, e)).toArray()
                : rows;
        SparseMatrix balanced = Systems.times(first, (i, j) -> random.nextDouble(-2, 2));
        Assume.that(Systems.conditionNumber(balanced) < 1e6);
        SparseMatrix a = Systems.times(balanced, (i, j) -> rows[i] * columns[j]);
        // The solution is 1/columns, and a scaling-blind solver would lose its small entries.
        DenseMatrix x = DenseMatrix.of(
                order,
                1,
                IntStream.range(0, order).mapToDouble(j -> 1 / columns[j]).toArray());
        DenseMatrix b = a.multiply(x);
        try (Factorization f = analysis.factorize(a)) {
            assertThat(Systems.backwardError(a, f.solve(b).x(), b)).isLessThan(1e-14);
            assertThat(f.isIllConditioned()).isFalse();
        }
    }

    @Property(tries = 150, seed = "3")
    void aDependentRowIsNeverAccepted(
            @ForAll @IntRange(min = 3, max = 50) int order,
            @ForAll boolean symmetric,
            @ForAll Engine engine,
            @ForAll long seed) {
        Random random = new Random(seed);
        SimpleMatrix thin = SimpleMatrix.random_DDRM(order, order - 1, -1, 1, random);
        SimpleMatrix product =
                thin.mult(symmetric ? thin.transpose() : SimpleMatrix.random_DDRM(order - 1, order, -1, 1, random));
        SparseMatrix a = Systems.of(product.toArray2());
        assertThatThrownBy(() -> Arak.analyze(
                                a,
                                Options.builder().widestPanel(7).engine(engine).build())
                        .factorize(a))
                .isInstanceOf(SingularMatrixException.class);
    }

    @Property(tries = 100, seed = "4")
    void theConditionEstimateIsATightLowerBound(
            @ForAll Kind kind,
            @ForAll boolean complex,
            @ForAll @IntRange(min = 30, max = 50) int order,
            @ForAll long seed) {
        // Full rows with entries near 1 leave equilibration nothing to do but a common factor.
        SparseMatrix full = Systems.random(kind, order, 1, complex, new Random(seed));
        SparseMatrix a = kind.dominant ? full : withUnitDiagonal(full);
        try (Factorization f = Arak.analyze(a).factorize(a)) {
            double exact = Systems.conditionNumber(a);
            assertThat(f.conditionEstimate()).isBetween(exact / 5, exact * 1.000001);
        }
    }

    private static SparseMatrix withUnitDiagonal(SparseMatrix a) {
        DenseMatrix dense = a.toDense();
        return Systems.times(a, (i, j) -> i == j ? -1 / Math.hypot(dense.real(i, i), dense.imaginary(i, i)) : 1);
    }
}
