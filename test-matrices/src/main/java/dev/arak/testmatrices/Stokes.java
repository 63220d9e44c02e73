package dev.arak.testmatrices;

import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;

/**
 * The saddle point [A Bᵀ; B 0] of slow flow in a cube with no-slip walls: A is −Δ for each velocity component, and B
 * the divergence. Velocities live on the inner faces of the cells and pressures at their centres. The first cell's
 * pressure is left out, since the equations fix the pressure only up to a constant.
 */
final class Stokes {
    private Stokes() {}

    static SparseMatrix saddlePoint(int side) {
        Grid cells = Grid.cube(side);
        int facesPerAxis = (side - 1) * side * side;
        int pressureOfFirstCell = 3 * facesPerAxis - 1;
        SparseMatrix.Builder a = SparseMatrix.builder(pressureOfFirstCell + cells.points(), Symmetry.SYMMETRIC);
        for (int normal = 0; normal < 3; normal++) {
            int[] extents = {side, side, side};
            extents[normal]--;
            var faces = new Grid(extents);
            int first = normal * facesPerAxis;
            for (int face = 0; face < facesPerAxis; face++) {
                // A wall half a step away mirrors the velocity along it with the opposite sign, which adds 1.
                int walls = 0;
                int cellBehind = 0;
                for (int axis = 0; axis < 3; axis++) {
                    walls += axis != normal && faces.isAtEnd(face, axis) ? 1 : 0;
                    cellBehind += faces.coordinate(face, axis) * cells.stride(axis);
                }
                a.add(first + face, first + face, 6 + walls);
                Stencils.coupleToLaterNeighbours(a, first, faces, face);
                if (cellBehind > 0) {
                    a.add(pressureOfFirstCell + cellBehind, first + face, 1);
                }
                a.add(pressureOfFirstCell + cellBehind + cells.stride(normal), first + face, -1);
            }
        }
        return a.build();
    }
}
