package dev.arak.testmatrices;

import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;

/** Finite differences with one unknown at each point of a grid, scaled to a spacing of 1. */
final class Stencils {
    private static final double LARGEST_CELL_PECLET_NUMBER = 10;
    private static final double POINTS_PER_WAVELENGTH = 10;

    private Stencils() {}

    /** −Δu, with u = 0 just outside the grid. */
    static SparseMatrix laplacian(Grid grid) {
        SparseMatrix.Builder a = SparseMatrix.builder(grid.points(), Symmetry.SYMMETRIC);
        for (int point = 0; point < grid.points(); point++) {
            a.add(point, point, 2 * grid.axes());
            coupleToLaterNeighbours(a, 0, grid, point);
        }
        return a.build();
    }

    /** 26 on the diagonal, and −1 for each point across a face, an edge or a corner. */
    static SparseMatrix laplacian27(Grid grid) {
        SparseMatrix.Builder a = SparseMatrix.builder(grid.points(), Symmetry.SYMMETRIC);
        for (int point = 0; point < grid.points(); point++) {
            int column = point;
            grid.forEachNear(point, 1, row -> {
                if (row >= column) {
                    a.add(row, column, row == column ? 26 : -1);
                }
            });
        }
        return a.build();
    }

    /** −Δu − k²u, with ∂u/∂n = iku on every face. */
    static SparseMatrix helmholtz(Grid grid) {
        double k = 2 * Math.PI / POINTS_PER_WAVELENGTH;
        SparseMatrix.Builder a = SparseMatrix.builder(grid.points(), Symmetry.SYMMETRIC);
        for (int point = 0; point < grid.points(); point++) {
            int faces = 0;
            for (int axis = 0; axis < grid.axes(); axis++) {
                faces += grid.isAtEnd(point, axis) ? 1 : 0;
            }
            a.add(point, point, 2 * grid.axes() - faces - k * k, -faces * k);
            coupleToLaterNeighbours(a, 0, grid, point);
        }
        return a.build();
    }

    /** −Δu + w·∇u on the cube (−1, 1)³. Each derivative in ∇u is a difference with the upwind neighbour. */
    static SparseMatrix convectionDiffusion(Grid grid) {
        SparseMatrix.Builder a = SparseMatrix.builder(grid.points(), grid.points());
        for (int point = 0; point < grid.points(); point++) {
            double[] wind = wind(position(grid, point, 0), position(grid, point, 1), position(grid, point, 2));
            double diagonal = 2 * grid.axes();
            for (int axis = 0; axis < grid.axes(); axis++) {
                double peclet = LARGEST_CELL_PECLET_NUMBER * wind[axis];
                diagonal += Math.abs(peclet);
                if (!grid.isFirst(point, axis)) {
                    a.add(point, point - grid.stride(axis), -1 - Math.max(peclet, 0));
                }
                if (!grid.isLast(point, axis)) {
                    a.add(point, point + grid.stride(axis), -1 - Math.max(-peclet, 0));
                }
            }
            a.add(point, point, diagonal);
        }
        return a.build();
    }

    private static double position(Grid grid, int point, int axis) {
        return 2.0 * (grid.coordinate(point, axis) + 1) / (grid.extent(axis) + 1) - 1;
    }

    /** A swirl around the z axis that rises, and never crosses a wall. */
    private static double[] wind(double x, double y, double z) {
        return new double[] {y * (1 - x * x), -x * (1 - y * y), 0.5 * (1 - z * z)};
    }

    /** Adds the Laplacian's −1s below the diagonal in one column, for a grid whose unknowns start at {@code first}. */
    static void coupleToLaterNeighbours(SparseMatrix.Builder a, int first, Grid grid, int point) {
        for (int axis = grid.axes() - 1; axis >= 0; axis--) {
            if (!grid.isLast(point, axis)) {
                a.add(first + point + grid.stride(axis), first + point, -1);
            }
        }
    }
}
