package dev.arak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.symbolic.Patterns;
import dev.arak.testmatrices.ModelProblem;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.ejml.data.ZMatrixRMaj;
import org.ejml.dense.row.CommonOps_ZDRM;

class SchurComplementTest {
    private static ZMatrixRMaj block(ZMatrixRMaj a, int[] rows, int[] columns) {
        ZMatrixRMaj block = new ZMatrixRMaj(rows.length, columns.length);
        for (int i = 0; i < rows.length; i++) {
            for (int j = 0; j < columns.length; j++) {
                block.set(i, j, a.getReal(rows[i], columns[j]), a.getImag(rows[i], columns[j]));
            }
        }
        return block;
    }

    private static DenseMatrix solveDense(DenseMatrix s, DenseMatrix g) {
        ZMatrixRMaj x = new ZMatrixRMaj(g.rows(), g.columns());
        assertThat(CommonOps_ZDRM.solve(Systems.dense(s), Systems.dense(g), x)).isTrue();
        int n = g.rows();
        return DenseMatrix.of(
                n,
                g.columns(),
                IntStream.range(0, n * g.columns())
                        .mapToDouble(at -> x.getReal(at % n, at / n))
                        .toArray(),
                IntStream.range(0, n * g.columns())
                        .mapToDouble(at -> x.getImag(at % n, at / n))
                        .toArray());
    }

    @Property(tries = 300, seed = "11")
    void agreesWithDenseElimination(
            @ForAll Systems.Kind kind,
            @ForAll boolean complex,
            @ForAll @IntRange(min = 4, max = 60) int order,
            @ForAll long seed) {
        Random random = new Random(seed);
        SparseMatrix a = Systems.random(kind, order, 0.1, complex, random);
        // Unknowns i and order - 1 - i stand in for each other's diagonal, so they are kept together.
        int[] kept = random.ints(0, order / 2)
                .distinct()
                .limit(random.nextInt(1, order / 2))
                .flatMap(i -> IntStream.of(order - 1 - i, i))
                .toArray();
        int[] inner = IntStream.range(0, order)
                .filter(i -> IntStream.of(kept).noneMatch(k -> k == i))
                .toArray();
        ZMatrixRMaj dense = Systems.dense(a.toDense());
        ZMatrixRMaj solved = new ZMatrixRMaj(inner.length, kept.length);
        assertThat(CommonOps_ZDRM.solve(block(dense, inner, inner), block(dense, inner, kept), solved))
                .isTrue();
        ZMatrixRMaj expected = block(dense, kept, kept);
        CommonOps_ZDRM.multAdd(-1, 0, block(dense, kept, inner), solved, expected);

        Options options = Options.builder()
                .method(kind.method)
                .widestPanel(random.nextInt(1, 20))
                .matching(List.of(Matching.values()).get(random.nextInt(3)))
                .build();
        SchurAnalysis analysis = Arak.analyzeSchur(a, kept, options);
        analysis.factorize(Systems.times(a, (i, j) -> 3)).close();
        try (SchurComplement s = analysis.factorize(a)) {
            assertThat(Systems.dense(s.matrix()).data)
                    .containsExactly(expected.data, within(1e-10 * CommonOps_ZDRM.elementMaxAbs(expected)));
            DenseMatrix b = Systems.rightHandSides(order, 2, complex);
            assertThat(Systems.backwardError(a, s.expand(b, solveDense(s.matrix(), s.reduce(b))), b))
                    .isLessThan(1e-11);
        }
    }

    @Example
    void thePressureComplementOfStokesComesOutOfTiledPanels() {
        SparseMatrix a = ModelProblem.STOKES.generate(9);
        int[] pressures = IntStream.range(0, a.rows())
                .filter(i -> Patterns.find(a, i, i) < 0)
                .toArray();
        assertThat(pressures).hasSize(9 * 9 * 9 - 1);
        SchurAnalysis analysis =
                Arak.analyzeSchur(a, pressures, Options.builder().threads(4).build());
        assertThat(analysis.method()).isEqualTo(Method.CHOLESKY);
        SchurComplement s = analysis.factorize(a);
        assertThat(s.backwardError()).isStrictlyBetween(0.0, 1e-14);
        assertThat(IntStream.range(0, pressures.length))
                .allMatch(i -> s.matrix().real(i, i) < 0);
        assertThat(Arak.analyzeSchur(a, pressures, Options.builder().threads(1).build())
                        .factorize(a)
                        .matrix())
                .isEqualTo(s.matrix());
    }

    @Example
    void theComplementMayBeSingularAndTheCouplingHuge() {
        SparseMatrix a = Systems.of(new double[][] {{0, 1, 0x1p80}, {2, 0, 0}, {0x1p90, 1, 0x1p80}});
        assertThat(Arak.analyzeSchur(a, new int[] {2}, Options.defaults())
                        .factorize(a)
                        .matrix()
                        .real(0, 0))
                .isZero();
    }

    @Example
    void aSingularInteriorIsRefusedThoughTheWholeIsSound() {
        SparseMatrix a = Systems.of(new double[][] {{1, 1, 0}, {1, 1, 1}, {0, 1, 1}});
        assertThatThrownBy(() ->
                        Arak.analyzeSchur(a, new int[] {2}, Options.defaults()).factorize(a))
                .isInstanceOfSatisfying(
                        SingularMatrixException.class,
                        singular -> assertThat(singular.unknown()).isIn(0, 1));
    }

    @Example
    void perturbedPivotsAreRepaired() {
        SparseMatrix a = Systems.of(new double[][] {{1, 1, 0}, {1, 1 + 0x1p-33, 1}, {0, 1, 1}});
        Options options =
                Options.builder().method(Method.LU).staticPivoting(true).build();
        assertThat(Arak.analyzeSchur(a, new int[] {2}, options)
                        .factorize(a)
                        .matrix()
                        .real(0, 0))
                .isEqualTo(1 - 0x1p33);
    }

    @Example
    void allOrNoneMayBeKeptButNoneTwice() {
        SparseMatrix a = Systems.of(new double[][] {{1, 2}, {3, 4}});
        assertThat(Arak.analyzeSchur(a, new int[] {0, 1}, Options.defaults())
                        .factorize(a)
                        .matrix())
                .isEqualTo(a.toDense());
        assertThat(Arak.analyzeSchur(a, new int[0], Options.defaults())
                        .factorize(a)
                        .matrix()
                        .rows())
                .isZero();
        assertThatThrownBy(() -> Arak.analyzeSchur(a, new int[] {1, 1}, Options.defaults()))
                .hasMessageContaining("twice");
        assertThatThrownBy(() -> Arak.analyzeSchur(a, new int[] {2}, Options.defaults()))
                .hasMessageContaining("no unknown 2");
    }
}
