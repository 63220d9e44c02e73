package dev.arak.testmatrices;

import dev.arak.matrix.SparseMatrix;
import java.util.Locale;

/** Families of nonsingular matrices from partial differential equations. A size always gives the same matrix. */
public enum ModelProblem {
    LAP2D("5-point Laplacian on SIZE^2 points; positive definite", 2, 3),
    LAP3D("7-point Laplacian on SIZE^3 points; positive definite", 3, 4),
    LAP27("27-point Laplacian on SIZE^3 points; positive definite", 3, 14),
    ELASTICITY("linear elasticity on SIZE^3 hexahedra, one face clamped; positive definite", 3, 123),
    TETRA("shifted Laplacian of an unstructured 3D mesh of SIZE points; positive definite", 1, 14),
    CONVDIFF("upwind convection-diffusion on SIZE^3 points; unsymmetric", 3, 7),
    HELMHOLTZ("Helmholtz equation on SIZE^3 points, absorbing boundary; complex symmetric", 3, 4),
    STOKES("Stokes flow on SIZE^3 staggered cells; symmetric indefinite", 3, 18);

    private static final int SMALLEST_SIZE = 2;

    private final String description;
    private final int largestSize;

    /** A matrix stores at most {@code entriesPerUnit · size^power} entries, which an {@code int} must count. */
    ModelProblem(String description, int power, int entriesPerUnit) {
        this.description = description;
        this.largestSize = (int) Math.pow(Integer.MAX_VALUE / (double) entriesPerUnit, 1.0 / power);
    }

    /** Returns the name in lower case, as the command line takes it. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Returns one line on the problem, what the size means, and the kind of matrix. */
    public String description() {
        return description;
    }

    /**
     * Returns the matrix; a symmetric one is stored as its lower triangle.
     *
     * @param size the points, cells or elements along a side; for {@link #TETRA}, all points
     * @throws IllegalArgumentException if the size is below 2, or gives more entries than a matrix holds
     */
    public SparseMatrix generate(int size) {
        if (size < SMALLEST_SIZE || size > largestSize) {
            throw new IllegalArgumentException("the size of " + label() + " must be from " + SMALLEST_SIZE + " to "
                    + largestSize + ", not " + size);
        }
        return switch (this) {
            case LAP2D -> Stencils.laplacian(new Grid(size, size));
            case LAP3D -> Stencils.laplacian(Grid.cube(size));
            case LAP27 -> Stencils.laplacian27(Grid.cube(size));
            case ELASTICITY -> Elasticity.stiffness(size);
            case TETRA -> PointCloud.laplacian(size);
            case CONVDIFF -> Stencils.convectionDiffusion(Grid.cube(size));
            case HELMHOLTZ -> Stencils.helmholtz(Grid.cube(size));
            case STOKES -> Stokes.saddlePoint(size);
        };
    }
}
