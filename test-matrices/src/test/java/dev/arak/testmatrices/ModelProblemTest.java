package dev.arak.testmatrices;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.MatrixFiles;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ModelProblemTest {
    static List<Path> samples() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("samples"))) {
            return files.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("samples")
    void aSampleIsWhatItsGeneratorMakes(Path sample) throws IOException {
        String[] kindAndSize = sample.getFileName().toString().split("[-.]", -1);
        ModelProblem problem = ModelProblem.valueOf(kindAndSize[0].toUpperCase(Locale.ROOT));
        assertThat(MatrixFiles.read(sample)).isEqualTo(problem.generate(Integer.parseInt(kindAndSize[1])));
        assertThat(Files.size(sample)).isLessThan(100_000);
    }

    @ParameterizedTest
    @CsvSource({
        "LAP2D, 16, 40",
        "LAP3D, 64, 208",
        "LAP27, 64, 532",
        "ELASTICITY, 300, 7755",
        "TETRA, 4, 10",
        "CONVDIFF, 64, 352",
        "HELMHOLTZ, 64, 208",
        "STOKES, 207, 741"
    })
    void hasTheShapeOfItsStencilAtSizeFour(ModelProblem problem, int order, int storedEntries) {
        SparseMatrix a = problem.generate(4);
        assertThat(a.rows()).isEqualTo(order);
        assertThat(a.storedEntries()).isEqualTo(storedEntries);
        assertThat(a.isComplex()).isEqualTo(problem == ModelProblem.HELMHOLTZ);
        assertThat(a.compacted().symmetry() == Symmetry.GENERAL).isEqualTo(problem == ModelProblem.CONVDIFF);
    }

    @ParameterizedTest
    @EnumSource
    void refusesSizesOutOfRange(ModelProblem problem) {
        assertThat(problem.generate(2).rows()).isPositive();
        for (int size : new int[] {-1, 1, 200_000_000, Integer.MAX_VALUE}) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> problem.generate(size))
                    .withMessageContainingAll(problem.label(), "from 2 to ");
        }
    }

    @Test
    void aRigidRotationLoadsOnlyTheNodesBesideTheClamp() {
        int side = 3;
        Grid free = new Grid(side, side + 1, side + 1);
        double[] rotation = new double[3 * free.points()];
        for (int node = 0; node < free.points(); node++) {
            rotation[3 * node + 1] = -free.coordinate(node, 2);
            rotation[3 * node + 2] = free.coordinate(node, 1);
        }
        double[] forces = times(ModelProblem.ELASTICITY.generate(side), rotation);
        int besideClamp = 3 * free.stride(0);
        assertThat(Arrays.stream(forces, 0, besideClamp).map(Math::abs).sum()).isGreaterThan(1);
        assertThat(Arrays.stream(forces, besideClamp, forces.length)
                        .map(Math::abs)
                        .sum())
                .isLessThan(1e-12);
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 20_000})
    void theUnstructuredMeshIsAShiftedLaplacianWithAboutFifteenNeighbours(int points) {
        SparseMatrix a = ModelProblem.TETRA.generate(points);
        assertThat(2.0 * (a.storedEntries() - points) / points).isBetween(14.5, 16.5);
        double[] ones = new double[points];
        Arrays.fill(ones, 1);
        for (double rowSum : times(a, ones)) {
            assertThat(rowSum).isCloseTo(PointCloud.SHIFT, within(1e-12));
        }
    }

    private static double[] times(SparseMatrix a, double[] x) {
        return a.multiply(DenseMatrix.of(x.length, 1, x)).realColumn(0);
    }
}
