package dev.arak.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class SparseMatrixPropertiesTest {
    @Property(seed = "1", tries = 400)
    void holdsTheSumOfItsEntries(@ForAll Symmetry symmetry, @ForAll boolean complex, @ForAll long seed) {
        RandomMatrix a = RandomMatrix.of(symmetry, complex, seed);
        assertThat(a.sparse()).matches(RandomMatrix::isWellFormed);
        assertThat(a.sparse().expanded()).matches(RandomMatrix::isWellFormed);
        assertThat(a.sparse().expanded().symmetry()).isEqualTo(Symmetry.GENERAL);
        assertThat(a.sparse().toDense()).isEqualTo(a.dense());
    }

    @Property(seed = "2", tries = 400)
    void multipliesLikeADenseMatrix(
            @ForAll Symmetry symmetry, @ForAll boolean complexA, @ForAll boolean complexX, @ForAll long seed) {
        RandomMatrix a = RandomMatrix.of(symmetry, complexA, seed);
        int inner = a.dense().columns();
        var random = new Random(seed);
        double[] real = random.ints(2L * inner, -5, 5).asDoubleStream().toArray();
        double[] imaginary = random.ints(2L * inner, -5, 5).asDoubleStream().toArray();
        DenseMatrix x = complexX ? DenseMatrix.of(inner, 2, real, imaginary) : DenseMatrix.of(inner, 2, real);

        DenseMatrix y = a.sparse().multiply(x);

        assertThat(y.isComplex()).isEqualTo(complexA || complexX);
        for (int j = 0; j < 2; j++) {
            for (int i = 0; i < a.dense().rows(); i++) {
                double re = 0;
                double im = 0;
                for (int k = 0; k < inner; k++) {
                    re += a.dense().real(i, k) * x.real(k, j) - a.dense().imaginary(i, k) * x.imaginary(k, j);
                    im += a.dense().real(i, k) * x.imaginary(k, j) + a.dense().imaginary(i, k) * x.real(k, j);
                }
                assertThat(new double[] {y.real(i, j), y.imaginary(i, j)}).containsExactly(re, im);
            }
        }
    }

    /** Drops entries at random from a matrix with both triangles, which breaks its symmetry unless they were zero. */
    @Property(seed = "3", tries = 2000)
    void compactsExactlyWhenTheValuesAllow(@ForAll Symmetry symmetry, @ForAll boolean complex, @ForAll long seed) {
        SparseMatrix whole = RandomMatrix.of(symmetry, complex, seed).sparse().expanded();
        var random = new Random(seed);
        int order = Math.max(whole.rows(), whole.columns());
        SparseMatrix.Builder thinned = SparseMatrix.builder(order, order);
        SparseMatrix.Builder union = SparseMatrix.builder(order, Symmetry.SYMMETRIC);
        for (int column = 0; column < whole.columns(); column++) {
            for (int entry = whole.columnStart(column); entry < whole.columnStart(column + 1); entry++) {
                int row = whole.rowIndex(entry);
                if (random.nextInt(whole.real(entry) == 0 && whole.imaginary(entry) == 0 ? 2 : 30) > 0) {
                    thinned.add(row, column, whole.real(entry), whole.imaginary(entry));
                    union.add(Math.max(row, column), Math.min(row, column), 0);
                }
            }
        }
        SparseMatrix a = thinned.build();

        SparseMatrix compacted = a.compacted();

        assertThat(compacted.symmetry()).isEqualTo(symmetryOf(a.toDense()));
        assertThat(compacted.toDense()).isEqualTo(a.toDense());
        assertThat(compacted.hasSamePattern(compacted.symmetry() == Symmetry.GENERAL ? a : union.build()))
                .isTrue();
    }

    private static Symmetry symmetryOf(DenseMatrix a) {
        boolean symmetric = true;
        boolean hermitian = true;
        for (int j = 0; j < a.columns(); j++) {
            for (int i = 0; i < a.rows(); i++) {
                symmetric &= a.real(i, j) == a.real(j, i) && a.imaginary(i, j) == a.imaginary(j, i);
                hermitian &= a.real(i, j) == a.real(j, i) && a.imaginary(i, j) == -a.imaginary(j, i);
            }
        }
        return symmetric ? Symmetry.SYMMETRIC : hermitian ? Symmetry.HERMITIAN : Symmetry.GENERAL;
    }
}
